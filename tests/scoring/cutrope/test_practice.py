from random import Random
from types import SimpleNamespace

import pytest

from scoring.cutrope import TASK, inventory
from scoring.cutrope.practice import baselines
from scoring.cutrope.practice.baselines import aimed_script
from scoring.cutrope.practice.generate import STORED_COUNT, STORED_SEED, generate, search, stored_levels
from scoring.cutrope.practice.phrasing import timer, write_script
from scoring.cutrope.practice.plans import Move, Play
from scoring.cutrope.practice.solve import find_plan
from scoring.datasets.practice import SEED
from tests.scoring.cutrope.records import CANDY, DROP, FAR_TARGET, GRAB, layout, level, start


@pytest.fixture(scope="module")
def levels():
    return [TASK.read(record) for record in generate(SEED, TASK.practice.count)]


def passes(baseline, levels):
    return sum(level.judge(baseline.answer(level, Random(level.id))).passed for level in levels)


def test_every_level_has_a_three_star_script_and_no_fault(levels):
    assert [level.judge(level.solution()).detail["stars"] for level in levels] == [3] * 60
    assert [finding for level in levels for finding in level.audit()] == []


def test_no_level_is_won_by_doing_nothing(levels):
    assert [level.id for level in levels if level.judge({"commands": "# wait"}).passed] == []


def test_the_levels_differ_and_cover_the_common_mechanics(levels):
    used = {name for level in levels for name in inventory.mechanics(level.initial_world)}
    assert used == {
        *("rope", "automatic grab", "bubble", "pump", "rail"),
        *("hat", "bouncer", "gravity switch", "split candy"),
    }
    assert len({str(level.layout) for level in levels}) == 60


def test_a_prompt_teaches_every_action_of_the_solution_without_giving_it_away(levels):
    for each in levels:
        lines = each.solution()["commands"].split("\n")
        assert all(f"`{line.split()[0]}" in each.prompt.user for line in lines)
        assert not any(line in each.prompt.user for line in lines if " when " in line)


@pytest.mark.parametrize("index", [1, 14, 25])
def test_the_search_reproduces_the_stored_levels(index):
    assert SEED == STORED_SEED
    assert search(STORED_SEED, index, STORED_COUNT) == stored_levels()[index]


def test_the_solver_finds_a_stored_script_from_the_layout_alone():
    stored = stored_levels()[36]
    assert write_script(stored["layout"], find_plan(stored["layout"])) == stored["script"]


def test_another_seed_gives_other_levels():
    (record,) = generate("sealed", 1)
    assert record["level_json_without_solution"] != stored_levels()[0]["layout"]
    assert TASK.read(record).judge(record["answer"]).score == 1


def test_the_baselines_are_in_order_and_luck_runs_out_in_the_later_levels(levels):
    practice = TASK.practice
    assert 0 < passes(practice.heuristic, levels) < passes(practice.solver, levels) == 60
    assert passes(practice.random, levels[:12]) > passes(practice.random, levels[-12:])


def test_the_solver_searches_a_level_that_is_not_stored():
    assert level(DROP).judge({"commands": baselines.solved_script(DROP)}).score == 1
    assert baselines.solved_script(layout(CANDY, GRAB, FAR_TARGET)).startswith("#")


@pytest.mark.parametrize("frames", [1, 2, 7, 60, 121, 700])
def test_a_timer_fires_in_its_frame(frames):
    assert start(DROP, f"pop_bubble when {timer(frames)}").finish().script.started_in == [frames]


def test_a_script_acts_in_the_frames_of_its_plan():
    plan = [Move(20, "activate_pump 0 times 3 every 0.1"), Move(21, "cut_rope 0"), Move(55, "pop_bubble")]
    assert [move.frame for move in Play(DROP, plan).finish().made] == [20, 33, 55]
    assert start(DROP, write_script(DROP, plan)).finish().script.started_in == [20, 33, 55]


def test_the_heuristic_answers_a_level_that_starts_with_no_rope():
    world = SimpleNamespace(
        target=SimpleNamespace(at=(0, 500)), grabs=[], pumps=[], bubbles=[1], gravity_switch=None
    )

    assert aimed_script(world) == "pop_bubble when candy_in_bubble and candy_y < 400"
