import json
from random import Random

import pytest

from scoring.cube import cube1, cube2
from scoring.cube.die import in_net_frame
from scoring.drawing.svg import to_svg

BOTH = pytest.mark.parametrize("task", [cube1.TASK, cube2.TASK], ids=lambda task: task.name)


def levels_of(task, seed="test"):
    records = task.practice.generate(seed, task.practice.count)
    return [task.read(json.loads(json.dumps(record))) for record in records]


@BOTH
def test_levels_are_solvable_distinct_and_free_of_defects(task):
    levels = levels_of(task)
    assert all(level.judge(level.reference_answer).passed and not level.audit() for level in levels)
    assert len({json.dumps(level.page.public_fields()) for level in levels}) == task.practice.count


@pytest.mark.parametrize(
    ("task", "facet", "grades"), [(cube1.TASK, "tier", "12345"), (cube2.TASK, "shortest", "1234")]
)
def test_levels_rise_in_difficulty(task, facet, grades):
    found = [level.facets()[facet] for level in levels_of(task)]
    assert found == sorted(found)
    assert set(found) == set(grades)


@BOTH
def test_the_seed_decides_the_levels(task):
    generate = task.practice.generate
    assert list(generate("a", 5)) == list(generate("a", 5)) != list(generate("b", 5))


@BOTH
def test_baselines_give_well_formed_answers_and_rank_as_they_should(task):
    levels, practice, random, scores = levels_of(task), task.practice, Random(0), []
    for baseline in (practice.random, practice.heuristic, practice.solver):
        verdicts = [level.judge(baseline.answer(level, random)) for level in levels]
        assert {verdict.status for verdict in verdicts} <= {"passed", "failed"}
        scores.append(sum(verdict.score for verdict in verdicts))
    assert scores[0] < scores[1] < scores[2] == practice.count


@BOTH
def test_prompts_and_drawings_give_the_frame_and_the_numbers(task):
    level = levels_of(task)[-1]
    assert "0°" in level.prompt.user
    assert all("°</text>" in to_svg(drawing) for drawing in (level.page.cover(), level.page.draw_wanted()))


def test_cube2_does_not_give_away_cube1():
    for printed, rolling in zip(levels_of(cube1.TASK), levels_of(cube2.TASK), strict=True):
        known = {slot: face for slot, face in printed.solution()["faces"].items() if face["patternId"] != "?"}
        for cube in (rolling.cube, in_net_frame(rolling.cube)):
            assert {slot: cube[slot].as_json() for slot in known} != known
