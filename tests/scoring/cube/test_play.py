import json

import pytest

from scoring.core.verdict import InvalidAnswerError
from scoring.cube import cube1, cube2
from tests.scoring.cube.records import CUBE1, CUBE2, GOLD, face, faces


def preview(task, record, answer):
    return task.play.preview(task.read(record), answer)


def test_cube1_is_set_up_from_the_prints_alone():
    setup = cube1.PLAY.setup(cube1.TASK.read(CUBE1))
    assert setup == cube1.PLAY.setup(cube1.TASK.read(CUBE1 | {"answer": faces(TOP=face("Z"))}))
    assert setup["patterns"] == list(setup["tiles"]) == ["K", "7", "?"]
    assert all("scale(1 -1)" in mark["picture"] for mark in setup["prints"])
    assert not any("scale(1 -1)" in tile for tile in setup["tiles"].values())


def test_the_right_cube_leaves_the_real_prints():
    real = cube1.PLAY.setup(cube1.TASK.read(CUBE1))["prints"]
    assert preview(cube1.TASK, CUBE1, GOLD)["prints"] == [mark | {"matches": True} for mark in real]


def test_the_cube1_preview_compares_prints_and_names_no_face():
    shown = preview(cube1.TASK, CUBE1, GOLD | {"RIGHT": face("K", 270)})
    assert [(mark["rotation"], mark["matches"]) for mark in shown["prints"]] == [(90, False), (0, True)]
    assert (shown["reason"], shown["detail"]) == ("Your cube matches 1 of the 2 prints.", {})
    assert "RIGHT" not in json.dumps(shown)


def test_the_cube1_preview_does_not_tell_which_faces_left_no_print():
    assert preview(cube1.TASK, CUBE1, GOLD | {"TOP": face("K")}) == preview(cube1.TASK, CUBE1, GOLD)


def test_cube2_lays_a_side_face_on_the_net_by_its_own_zero():
    setup = cube2.PLAY.setup(cube2.TASK.read(CUBE2))
    assert setup["faces"]["LEFT"] == face("F", 90) | {"turn": 180, "zero": 90}
    assert set(setup["tiles"]) == {"A", "F", "?"}


def test_a_target_that_no_face_bears_still_has_a_tile():
    assert "Q" in cube2.PLAY.setup(cube2.TASK.read(CUBE2 | {"targetTopFace": face("Q")}))["tiles"]


@pytest.mark.parametrize(
    ("route", "reason"),
    [
        ("E", "F at 180° is on top. That is the target: check it."),
        ("EW", "A at 0° is on top."),
        ("N", "An unknown face is on top."),
    ],
)
def test_the_cube2_preview_says_what_is_on_top(route, reason):
    assert preview(cube2.TASK, CUBE2, {"directions": list(route)}) == {"reason": reason}


@pytest.mark.parametrize(("task", "record"), [(cube1.TASK, CUBE1), (cube2.TASK, CUBE2)])
def test_a_preview_refuses_what_is_not_an_answer(task, record):
    with pytest.raises(InvalidAnswerError):
        preview(task, record, None)
