"""What every task owes the site. A new task is held to all of it by being in the registry."""

import json
import pickle
import shutil
from functools import cache
from io import BytesIO
from itertools import islice
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

import scoring
from scoring.core.verdict import InvalidAnswerError
from scoring.datasets.generated import write_task
from scoring.datasets.practice import SEED, baselines_of, practice_dataset, practice_tasks
from scoring.drawing.svg import to_svg
from tests.scoring.spatialworld.scenes import playable

every_task = pytest.mark.parametrize("name", scoring.TASKS)
every_generator = pytest.mark.parametrize("task", practice_tasks(), ids=lambda task: task.name)
thorough = settings(
    max_examples=120, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)

any_text = st.text(st.characters(exclude_categories=()), max_size=30)
any_json = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | any_text
    | st.sampled_from([10**400, -0.0, "90"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(any_text, inner, max_size=5),
    max_leaves=12,
)


@cache
def practice_levels(name):
    return list(practice_dataset([scoring.TASKS[name]])[name].values())


@cache
def sample_level(name):
    return practice_levels(name)[-1] if scoring.TASKS[name].practice else playable(name)


@st.composite
def damaged(draw, value):
    """A good answer with one part, at any depth, replaced or dropped: this gets past the first checks."""
    if not (value and isinstance(value, dict | list)) or draw(st.integers(0, 6)) == 0:
        return draw(any_json)
    copy = type(value)(value)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if draw(st.integers(0, 8)) == 0:
        del copy[key]
    else:
        copy[key] = draw(damaged(value[key]))
    return copy


def check_verdict(verdict):
    assert not verdict.is_fault
    assert 0 <= verdict.score <= 1
    assert verdict.passed or verdict.errors
    assert 10 < len(verdict.reason) < 2000
    json.dumps([verdict.detail, verdict.errors], allow_nan=False)


@every_task
@thorough
@given(data=st.data())
def test_any_json_gets_a_verdict_and_can_be_shown(name, data):
    level = sample_level(name)
    answer = data.draw(any_json | damaged(level.solution() or scoring.TASKS[name].answer_example))

    verdict = level.judge(answer)

    check_verdict(verdict)
    level.page.checklist(verdict.detail)
    try:
        drawing = level.page.draw_answer(answer)
    except InvalidAnswerError:
        assert not verdict.passed
    else:
        assert drawing is None or to_svg(drawing).encode()


@thorough
@given(
    pieces=st.lists(
        any_text | st.sampled_from(["FINAL_JSON:", "```", "{", "}", '"', "\\"]) | any_json.map(json.dumps)
    )
)
def test_any_text_gets_a_verdict(pieces):
    for name in scoring.TASKS:
        check_verdict(sample_level(name).judge_reply("".join(pieces)))


@every_task
@pytest.mark.parametrize(
    "reply",
    [None, 7, "FINAL_JSON: " + '{"a":' * 100_000, 'FINAL_JSON: {"a": ' + "9" * 5000 + "}"],
    ids=range(4),
)
def test_what_crashes_the_reference_is_merely_unreadable(name, reply):
    assert sample_level(name).judge_reply(reply).status == "invalid_output"


def actions_of(level):
    """What a player would send to solve the level or, where we know no way, to make an attempt."""
    answer = level.solution() or scoring.TASKS[level.task].answer_example
    return answer["actions"] if level.stepwise else [answer]


@every_task
def test_an_episode_ends_with_the_verdict_of_its_answer(name):
    level = sample_level(name)
    episode = level.start()
    first = episode.observe()
    assert first.prompt.user in first.text
    assert {Image.open(BytesIO(one.content)).get_format_mimetype() for one in first.images} == {
        first.images[0].content_type
    }

    for action in actions_of(level):
        assert (episode.ended, episode.verdict) == (False, None)
        assert episode.step(action).taken
    while not episode.ended:
        episode.step(None)

    answer = json.loads(json.dumps(episode.answer))
    assert episode.verdict == level.judge(answer)
    assert episode.verdict.passed or not level.solution()
    assert not episode.step(actions_of(level)[0]).taken
    assert episode.answer == answer
    assert level.start().observe() == first


@every_task
@settings(thorough, max_examples=25)
@given(data=st.data())
def test_an_episode_takes_any_json_or_reply_and_resumes_from_its_actions(name, data):
    level = sample_level(name)
    episode, actions = level.start(), []
    good = st.sampled_from(actions_of(level))
    for given_item in data.draw(st.lists(any_json | good | good.map(json.dumps), min_size=1, max_size=8)):
        is_reply = isinstance(given_item, str)
        actions.append(episode.action_in(given_item) if is_reply else given_item)
        (episode.step_reply if is_reply else episode.step)(given_item)

    resumed = level.start().play(actions)

    assert json.dumps([resumed.as_record(resumed.observe(images=False)), resumed.answer]) == json.dumps(
        [episode.as_record(episode.observe(images=False)), episode.answer]
    )
    assert episode.ended or level.stepwise
    check_verdict(episode.verdict or level.judge(episode.answer))


@pytest.mark.parametrize("zipped", [False, True])
def test_a_loaded_level_shows_its_own_pictures_in_any_process(tmp_path, zipped):
    level = practice_levels("lamp")[0]
    write_task([level], source := tmp_path / "lamp")
    next(source.rglob("*.png")).write_bytes(b"theirs")
    data = scoring.load(shutil.make_archive(tmp_path / "all", "zip", source) if zipped else source)

    seen = pickle.loads(pickle.dumps(data["lamp"][level.id])).start().observe()

    assert [image.content for image in seen.images] == [b"theirs"]


@every_task
def test_a_level_survives_storage(name):
    level = sample_level(name)
    task = scoring.TASKS[name]
    stored = task.read(json.loads(json.dumps(level.record)))
    stored = task.in_scenes(stored, level.scenes, 1) if task.in_scenes else stored
    example = scoring.TASKS[name].answer_example

    assert (stored.task, stored.id, stored.page.facts()) == (name, level.id, level.page.facts())
    assert stored.judge(example) == level.judge(example)
    assert set(level.facets()) <= set(scoring.TASKS[name].facets)


@every_task
def test_public_fields_hold_no_solution(name):
    level = sample_level(name)
    public = json.dumps([level.page.public_fields(), level.page.facts()])

    for secret in ("answer", "legacy_answer", "reference_solution", "golden_actions", "seed", "trajectory"):
        assert f'"{secret}"' not in public
    for part in (level.solution() or {}).values():
        assert not isinstance(part, list | dict) or json.dumps(part) not in public


@every_task
def test_drawings_are_well_formed(name):
    level = sample_level(name)
    drawings = [
        level.page.cover(),
        level.page.draw_wanted(),
        *(picture.drawing for picture in level.pictures()),
    ]

    for drawing in filter(None, drawings):
        assert ElementTree.fromstring(to_svg(drawing)).get("aria-label")
    assert len({picture.name for picture in level.pictures()}) == len(level.pictures())


@every_generator
def test_every_practice_level_is_solvable_and_distinct(task):
    levels = practice_levels(task.name)

    assert len(levels) == task.practice.count
    assert [level.id for level in levels if not level.judge(level.solution()).passed] == []
    assert len({json.dumps([level.page.public_fields(), level.page.facts()]) for level in levels}) == len(
        levels
    )


@every_generator
def test_the_generator_gives_the_same_levels_again(task, monkeypatch):
    """cutrope reads its levels back from a file, so its search is made to run for the first few."""
    levels = practice_levels(task.name)
    monkeypatch.setattr("scoring.cutrope.practice.generate.STORED_SEED", None)
    count = 3 if task.name == "cutrope" else len(levels)

    again = list(islice(task.practice.generate(SEED, task.practice.count), count))

    assert again == [level.record for level in levels[:count]]


@every_generator
def test_baselines_rise_from_random_to_solver(task):
    levels = practice_levels(task.name)
    random, heuristic, solver = (
        sum(level.judge(baseline.answer(level, Random(level.id))).passed for level in levels)
        for baseline in baselines_of(task).values()
    )

    assert random <= heuristic < solver == len(levels)


def test_a_fault_in_the_rules_is_marked_as_ours(monkeypatch):
    level = scoring.TASKS["lamp"].read(practice_levels("lamp")[0].record)
    monkeypatch.setattr(level, "_apply_rules", lambda answer: 1 / 0)

    verdict = level.judge({})

    assert (verdict.status, verdict.is_fault) == ("unscorable", True)
