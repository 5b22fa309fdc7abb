"""What every task owes the site. A new task is held to all of it by being in the registry."""

import json
from functools import cache
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import scoring
from scoring.core.verdict import InvalidAnswerError
from scoring.datasets.practice import SEED, baselines_of, practice_dataset, practice_tasks
from scoring.drawing.svg import to_svg
from tests.scoring.spatialworld.records import make_level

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
    return practice_levels(name)[-1] if scoring.TASKS[name].practice else make_level(name)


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
    level.checklist(verdict.detail)
    try:
        drawing = level.draw_answer(answer)
    except InvalidAnswerError:
        assert not verdict.passed
    else:
        assert drawing is None or to_svg(drawing).encode()


@every_task
@thorough
@given(
    pieces=st.lists(
        any_text | st.sampled_from(["FINAL_JSON:", "```", "{", "}", '"', "\\"]) | any_json.map(json.dumps)
    )
)
def test_any_text_gets_a_verdict(name, pieces):
    check_verdict(sample_level(name).judge_reply("".join(pieces)))


@every_task
@pytest.mark.parametrize(
    "reply",
    [None, 7, "FINAL_JSON: " + '{"a":' * 100_000, 'FINAL_JSON: {"a": ' + "9" * 5000 + "}"],
    ids=range(4),
)
def test_what_crashes_the_reference_is_merely_unreadable(name, reply):
    assert sample_level(name).judge_reply(reply).status == "invalid_output"


@every_task
def test_a_level_survives_storage(name):
    level = sample_level(name)
    stored = scoring.TASKS[name].read(json.loads(json.dumps(level.record)))
    example = scoring.TASKS[name].answer_example

    assert (stored.task, stored.id, stored.facts()) == (name, level.id, level.facts())
    assert stored.judge(example) == level.judge(example)
    assert set(level.facets()) <= set(scoring.TASKS[name].facets)


@every_task
def test_public_fields_hold_no_solution(name):
    level = sample_level(name)
    public = json.dumps([level.public_fields(), level.facts()])

    for secret in ("answer", "legacy_answer", "reference_solution", "golden_actions", "seed", "trajectory"):
        assert f'"{secret}"' not in public
    for part in (level.solution() or {}).values():
        assert not isinstance(part, list | dict) or json.dumps(part) not in public


@every_task
def test_drawings_are_well_formed(name):
    level = sample_level(name)
    drawings = [level.cover(), level.draw_wanted(), *(picture.drawing for picture in level.pictures())]

    for drawing in filter(None, drawings):
        assert ElementTree.fromstring(to_svg(drawing)).get("aria-label")
    assert len({picture.name for picture in level.pictures()}) == len(level.pictures())


@every_generator
def test_every_practice_level_is_solvable_and_distinct(task):
    levels = practice_levels(task.name)

    assert len(levels) == task.practice.count
    assert [level.id for level in levels if not level.judge(level.solution()).passed] == []
    assert len({json.dumps([level.public_fields(), level.facts()]) for level in levels}) == len(levels)


@every_generator
def test_the_generator_gives_the_same_levels_again(task):
    again = list(task.practice.generate(SEED, task.practice.count))

    assert again == [level.record for level in practice_levels(task.name)]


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
    monkeypatch.setattr(level, "apply_rules", lambda answer: 1 / 0)

    verdict = level.judge({})

    assert (verdict.status, verdict.is_fault) == ("unscorable", True)
