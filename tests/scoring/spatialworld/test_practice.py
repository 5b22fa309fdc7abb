"""Our own flats and their tasks."""

import json
from itertools import combinations

import pytest

from scoring import TASKS
from scoring.datasets.practice import baseline_lines, baselines_of, practice_dataset

TASK = TASKS["procthor"]


@pytest.fixture(scope="module")
def levels():
    return list(practice_dataset([TASK])["procthor"].values())


def test_forty_different_tasks_are_passed_by_their_golden_actions_and_not_by_doing_nothing(levels):
    assert len({level.instruction for level in levels}) == 40
    for level in levels:
        stored = TASK.read(json.loads(json.dumps(level.record)))
        assert (stored.scene_key, stored.audit(), stored.unranked_reason) == (None, [], None)
        assert stored.observe(stored.golden_actions).verdict.passed
        assert not stored.judge({"actions": ["EndTask(DONE)"]}).passed


def test_every_golden_action_is_on_offer_to_a_player(levels):
    for level in levels[::3]:
        for count, action in enumerate(level.golden_actions):
            seen = level.observe(level.golden_actions[:count], frame=False)
            offered = [*seen.moves, *(choice for one in seen.objects for choice in one.choices)]
            assert level.dialect.read(action) in [level.dialect.read(choice.action) for choice in offered]


def test_the_grades_grow_longer(levels):
    totals = [sum(level.golden_steps for level in levels[start : start + 10]) for start in range(0, 40, 10)]
    assert totals == sorted(set(totals))


def test_furniture_stands_inside_a_room_and_apart(levels):
    for level in levels:
        house = level.new_world().house
        areas = [
            thing.box.footprint for thing in house.things if not thing.parents and thing.type != "SinkBasin"
        ]
        assert not any(one.overlaps(other) for one, other in combinations(areas, 2))
        assert not any(house.wall_between(area[:2], area[2:]) for area in areas)
        assert all(house.bounds.holds(area.centre) for area in areas)


def test_no_claim_outweighs_the_replay(levels):
    state = {"objects": [{"objectType": "Television", "isToggled": True}]}
    verdict = levels[0].judge({"actions": ["EndTask(DONE)"], "success": True, "final_state": state})
    assert (verdict.status, verdict.evidence) == ("failed", "replayed")


def test_the_baselines_are_in_order(levels):
    random, heuristic, solver = (
        sum(
            level.judge(line["answer"]).passed
            for level, line in zip(levels, baseline_lines(one, levels), strict=True)
        )
        for one in baselines_of(TASK).values()
    )
    assert random < heuristic < solver == len(levels)


def test_the_seed_decides_the_levels():
    first, again, other = (list(TASK.practice.generate(seed, 4)) for seed in "aab")
    assert first == again != other
