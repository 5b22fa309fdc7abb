import pytest

from scoring.spatialworld.actions import (
    DONE,
    FAIL,
    Action,
    ActionError,
    carla,
    embodiedcity,
    thor,
    virtualhome,
)

THOR, FLAT, WALKER, VEHICLE = thor.DIALECT, virtualhome.DIALECT, carla.WALKER, carla.VEHICLE


@pytest.mark.parametrize(
    ("dialect", "text", "action"),
    [
        (THOR, " move ( 'Front' ,, LARGE, surplus ) ", Action("MoveAhead", metres=1)),
        (THOR, "Move(back, 1.75)", Action("MoveBack", metres=1.75)),
        (THOR, "Move(down, 0)", Action("Wait")),
        (THOR, "Rotate(right, small)", Action("RotateRight", degrees=90)),
        (THOR, "Tilt(up, 15)", Action("LookUp", degrees=15)),
        (THOR, "ChangePosture(Crouch)", Action("Crouch")),
        (THOR, "Place(Egg)", Action("DropHandObject")),
        (THOR, "Place(Egg, Pan, in)", Action("PutObject", ("Pan",))),
        (THOR, "ChangeState(Cup, fill)", Action("FillObjectWithLiquid", ("Cup",), liquid="water")),
        (THOR, "FillObjectWithLiquid(Cup, wine)", Action("FillObjectWithLiquid", ("Cup",), liquid="wine")),
        (THOR, "Manipulate(Egg, throw)", Action("ThrowObject")),
        (THOR, "MoveLeft(2e0)", Action("MoveLeft", metres=0.25)),
        (THOR, "WalkForward(distance=5)", Action("WalkForward")),
        (THOR, "Communicate('one, two', three)", Action("Communicate", message="one, two")),
        (THOR, "Communicate(at (1, 2), three)", Action("Communicate", message="at (1, 2)")),
        (THOR, "So: <ACTION> endtask(fail) </ACTION> <ACTION>DONE</ACTION>", FAIL),
        (FLAT, "Move(forward, 3)", Action("WalkForward", metres=0.25)),
        (FLAT, "Rotate(left, 30.0)", Action("TurnLeft", degrees=30)),
        (FLAT, "Rotate(left, 31)", Action("TurnLeft", degrees=90)),
        (FLAT, "Tilt(down, 5)", Action("LookDown", degrees=30)),
        (FLAT, "Place(Wine Glass, Sink, Inside)", Action("PutIn", ("wineglass", "sink"))),
        (FLAT, "putback(smart-phone, TV Stand)", Action("PutBack", ("cellphone", "tvstand"))),
        (FLAT, "MoveAhead(Medium)", Action("WalkForward", metres=0.5)),
        (WALKER, "Move(back, 7.5)", Action("WalkBackward", metres=5)),
        (WALKER, "Move(forward, 1e300)", Action("WalkForward", metres=10)),
        (WALKER, "WalkForward(2.5)", Action("WalkForward", metres=10)),
        (WALKER, "TurnLeft(degrees=60)", Action("TurnLeft", degrees=30)),
        (WALKER, "Pick(Bin)", Action("PickupObject", ("Bin",))),
        (VEHICLE, "Move(back)", Action("Stop")),
        (VEHICLE, "Move(left, large)", Action("ChangeLaneLeft")),
        (VEHICLE, "Rotate(right, 30)", Action("TeleportTurnRight")),
        (VEHICLE, "GoStraight(distance=3)", Action("GoStraight", metres=2.5)),
        (VEHICLE, "Nudge(distance=1.2)", Action("Nudge", metres=1.2)),
        (VEHICLE, "done", DONE),
    ],
)
def test_an_action_gets_its_native_name_and_size(dialect, text, action):
    assert dialect.read(text) == action


@pytest.mark.parametrize(
    ("dialect", "text", "cause"),
    [
        (THOR, "  ", "blank"),
        (THOR, 7, "must be text"),
        (THOR, "Move(up)", "direction must be"),
        (THOR, "Move(forward, nan)", "size must be"),
        (THOR, "Rotate", "lacks its direction"),
        (THOR, "moveahead", "no action called 'moveahead'"),
        (THOR, "OpenObject()", "lacks its object"),
        (THOR, "EndTask(success)", "done or fail, not 'success'"),
        (THOR, "</ACTION>DONE<ACTION>", "followed by"),
        (FLAT, "Place(mug)", "lacks its receptacle"),
        (FLAT, "PutIn(mug)", "takes 2 arguments"),
        (FLAT, "TurnLeft(90)", "small or normal"),
        (FLAT, "RotateLeft", "no action called"),
        (WALKER, "Move(left)", "direction must be"),
    ],
)
def test_a_bad_action_is_refused_with_its_cause(dialect, text, cause):
    with pytest.raises(ActionError, match=cause):
        dialect.read(text)


@pytest.mark.parametrize(
    ("item", "action"),
    [
        ({"action": "Yaw Left", "granularity": "Large"}, Action("yaw_left", degrees=90)),
        ({"action": "yaw_right", "granularity": "small"}, Action("forward", metres=5)),
        ({"action": "up", "granularity": 3}, Action("up", metres=5)),
        ({"action": "DONE"}, DONE),
        ('Not backward. {"plan": {"action": "go_down", "granularity": "SMALL"}}', Action("down", metres=2.5)),
        ('{"action": "hover"} then a large yaw_left', Action("yaw_left", degrees=90)),
        ("no idea", Action("forward", metres=5)),
        pytest.param('{"a":' * 50_000, Action("forward", metres=5), id="deep"),
    ],
)
def test_the_drone_reads_logged_actions_and_guesses_at_replies(item, action):
    assert embodiedcity.read(item) == action


def test_a_logged_drone_action_is_never_guessed():
    with pytest.raises(ActionError, match="yaw_left"):
        embodiedcity.read({"action": "turn_left"})
