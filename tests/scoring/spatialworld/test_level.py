import json

import pytest

from scoring.drawing import Circle, Line
from scoring.spatialworld.published import PUBLISHED
from tests.scoring.spatialworld.records import FIELDS, FLIGHT, FRIDGE_OPEN, OPEN_FRIDGE, make_level


def test_facts_give_the_goal_in_words_and_prefer_the_scene_of_the_start():
    off_the_stand = {"type": "object_in_receptacle", "object_type": "CD", "receptacle_type": "TVStand"}
    conditions = [FRIDGE_OPEN, off_the_stand | {"value": False}]
    level = make_level("ai2thor", init={"scene": "FloorPlan9"}, success_conditions=conditions)
    assert level.page.facts() == {
        "Scene": "FloorPlan9",
        "Goal": "The fridge is open and no CD is in or on the TV stand",
        "Budget": "14 steps",
        "Golden steps": "3",
    }
    assert (level.cluster, level.page.headline, level.prompt) == ("FloorPlan9", "Open the fridge.", None)
    assert [finding.kind for finding in level.page.defects()] == ["two scenes named"]
    assert make_level("procthor").cluster == "ProcTHOR house 0"
    assert make_level("multi-procthor").page.facts()["Budget"] == "12 steps for each agent"


@pytest.mark.parametrize("env", FIELDS)
def test_nothing_public_holds_golden_actions_or_coordinates(env):
    level = make_level(env)
    assert set(level.page.public_fields()) <= {"instruction", "scene", "budget", "executor"}
    shown = json.dumps([level.page.public_fields(), level.page.facts()])
    assert not any(secret in shown for secret in [*level.golden_actions, "210", "-12"])


def test_the_agents_in_an_answer_tell_twin_tasks_apart():
    solo, pair = make_level("ai2thor"), make_level("multi-ai2thor")
    answers = [{"actions": ["DONE"]}, {"actions": [{"agent": 2, "action": "DONE"}]}, {"moves": []}]
    assert [solo.resembles(answer) for answer in answers] == [True, False, False]
    assert [pair.resembles(answer) for answer in answers] == [False, True, False]


def test_the_checklist_is_ticked_from_a_state_and_empty_for_a_claim():
    level = make_level("ai2thor", success_conditions=[FRIDGE_OPEN, FRIDGE_OPEN | {"value": False}])
    checked = level.judge({"actions": ["FAIL"], "final_state": OPEN_FRIDGE})
    assert level.page.checklist(checked.detail) == [
        ("The fridge is open", True),
        ("The fridge is closed", False),
    ]
    assert level.page.checklist(level.judge({"actions": ["DONE"], "success": True}).detail) == []
    assert make_level("carla").page.checklist({"distance_m": 3}) == [
        ("The agent ends at most 3 m from the goal", True)
    ]


def test_only_golden_actions_that_we_can_replay_are_a_solution():
    assert [env for env in FIELDS if make_level(env).solution()] == ["embodiedcity"]
    assert make_level("embodiedcity").golden_actions == ["forward large", "up large", "done"]
    astray = make_level("embodiedcity", end=[50, 50, 0])
    assert astray.solution() is None
    assert [finding.kind for finding in astray.audit()] == ["reference answer fails"]


@pytest.mark.parametrize(
    ("env", "changes", "phrase"),
    [
        ("ai2thor", {}, "no init.json"),
        ("procthor", {"golden_actions": {"steps": 1, "actions": ["Crouch", "Done"]}}, "states 1"),
        ("procthor", {"golden_actions": ["Jump", "Done"]}, "does not parse"),
        ("procthor", {"success_conditions": [{"type": "tidy"}]}, "always false"),
        ("procthor", {"success_conditions": [{"object_type": "Box"}]}, "has no value"),
        ("procthor", {"level_id": "procthor009"}, "(Model-labelled.)"),
        ("embodiedcity", {"trajectory": FLIGHT["trajectory"][1:]}, "no Start Point"),
        ("embodiedcity", {"start": [4, 0, -2]}, "stray up to 4 m"),
        ("embodiedcity", {"check_status": "Unqualified"}, "Unqualified"),
    ],
)
def test_the_audit_names_a_defect(env, changes, phrase):
    [finding] = make_level(env, **changes).audit()
    assert phrase in finding.message


def test_a_walk_is_drawn_with_its_start_facing_up_and_right_turns_going_right():
    level = make_level("carla")
    drawing = level.page.draw_answer(
        {"actions": ["Move(forward)", "Rotate(right, 90)", "Move(forward)", "DONE"]}
    )
    path, _key = [shape for shape in drawing.shapes if isinstance(shape, Line) and shape.stroke == "accent"]
    (start_x, start_y), (corner_x, corner_y), *_, (end_x, end_y) = path.points
    assert (start_x, corner_y) == pytest.approx((corner_x, end_y))
    assert corner_y < start_y
    assert end_x > corner_x
    assert "8.0 m from the goal" in drawing.description
    assert "golden actions end 0.0 m" in level.page.draw_wanted().description


def test_a_drive_is_drawn_only_from_its_final_state():
    level = make_level("carla", executor="vehicle")
    assert level.page.draw_answer({"actions": ["FollowLane", "DONE"]}) is None
    drawing = level.page.draw_answer({"actions": ["DONE"], "final_state": {"position": {"x": 0, "y": 0}}})
    assert any(isinstance(shape, Circle) and shape.fill == "bad" for shape in drawing.shapes)


def test_a_flights_map_tells_the_height_that_it_cannot_show():
    assert "14.1 m from the goal, 10.0 m below it" in make_level("embodiedcity").page.cover().description


def test_each_published_physical_rate_follows_from_its_categories():
    assert len(PUBLISHED.rows) == 15
    for row in PUBLISHED.rows:
        successes = sum(round(row.rates[group.name] * group.size) for group in PUBLISHED.groups[:5])
        assert successes / 655 == pytest.approx(row.rates["Physical"], abs=0.0005)
