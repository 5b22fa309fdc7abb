import pytest

from scoring.lamp import TASK
from scoring.lamp.rules import write_answer
from tests.reference import reference_lines

RECORD = {
    "id": "lamp-test",
    "lamp": {"lightRadius": 24},
    "armBaseOffset": {"x": 0, "y": 0},
    "target": {"x": 100, "y": 124},
    "obstacles": [{"id": "wall_1", "parts": [{"x": -40, "y": 100, "width": 40, "height": 40}]}],
    "arm": {"segments": [{"length": 100}, {"length": 100}]},
}
LEVEL = TASK.read(RECORD)


def test_a_target_at_exactly_the_lights_radius_is_lit():
    assert LEVEL.judge(write_answer([0, 90])).passed
    assert LEVEL.judge(write_answer([-5, 90])).errors == ["bulb_misses_target"]


def test_grazing_a_corner_blocks_a_pose_that_lights_the_target():
    verdict = LEVEL.judge(write_answer([90, 0]))

    assert verdict.errors == ["rod_intersects_obstacle"]
    assert verdict.reason == "Rod 1 touches wall_1, although the target is lit."


@pytest.mark.parametrize(
    ("second", "error"),
    [
        ({"joint": "2", "angle": 90.0}, None),
        ({"joint": 2, "angle": 90.5}, "not_integer"),
        ({"joint": True, "angle": 90}, "not_integer"),
        ({"joint": 2, "angle": float("inf")}, "not_integer"),
        ({"joint": 0, "angle": 90}, "joint_out_of_range"),
        ({"joint": 1, "angle": 90}, "joint_repeated"),
        ({"joint": 2, "angle": 270}, "angle_out_of_range"),
        ({"joint": 2, "angle": 91}, "angle_off_step"),
        ([2, 90], "action_not_object"),
    ],
)
def test_the_form_of_an_action(second, error):
    verdict = LEVEL.judge({"actions": [{"joint": 1, "angle": 0}, second]})

    assert verdict.errors == ([error] if error else [])


def test_a_level_without_a_stored_answer_is_solved_by_search():
    assert LEVEL.judge(LEVEL.solution()).passed


def test_the_estimated_chance_is_near_the_exhaustive_one():
    angles = LEVEL.arm.angles
    exact = (
        sum(LEVEL.arm.pose([first, second]).solved for first in angles for second in angles)
        / len(angles) ** 2
    )

    assert LEVEL.chance() == pytest.approx(exact, rel=0.4)


def test_every_vector_agrees():
    levels = {record["id"]: TASK.read(record) for record in reference_lines("data/simverse/lamp/test.jsonl")}
    replies = [row for row in reference_lines("conformance/extraction.jsonl") if row["task"] == "lamp"]

    for vector in [*reference_lines("conformance/lamp.jsonl"), *replies]:
        level, expected = levels[vector["id"]], dict(vector["expect"])
        verdict = level.judge_reply(vector["reply"]) if "reply" in vector else level.judge(vector["answer"])
        found = {"status": verdict.status, "score": verdict.score, "errors": verdict.errors, **verdict.detail}
        found["refused"] = next(iter(verdict.errors), None)
        expected.pop("extracted", None)
        assert {key: found.get(key) for key in expected} == expected, vector
