"""The actions of AI2-THOR and ProcTHOR."""

import re

from scoring.core.values import quoted
from scoring.spatialworld.actions.syntax import (
    SIZE_WORDS,
    Action,
    ActionError,
    Call,
    Dialect,
    read_number,
    unknown_action,
)

STRIDES = {"small": 0.25, "medium": 0.5, "large": 1.0}
TURN, TILT = 90.0, 30.0
FILL, DROP = "FillObjectWithLiquid", "DropHandObject"
DEFAULT_LIQUID = "water"

MOVES = {"forward": "MoveAhead", "backward": "MoveBack", "left": "MoveLeft", "right": "MoveRight"}
TURNS = {"left": "RotateLeft", "right": "RotateRight"}
TILTS = {"up": "LookUp", "down": "LookDown"}
STANDING = ("stand", "stand_up", "standup")
POSTURES = {"crouch": "Crouch", **dict.fromkeys(STANDING, "Stand")}
STATES = {
    word: name
    for name, words in {
        "OpenObject": "open",
        "CloseObject": "close closed",
        "ToggleObjectOn": "on",
        "ToggleObjectOff": "off",
        "CleanObject": "clean",
        "DirtyObject": "dirty",
        "SliceObject": "slice sliced",
        "BreakObject": "break broken",
        "CookObject": "cook cooked",
        FILL: "fill filled",
        "EmptyLiquidFromObject": "empty",
        "UseUpObject": "used_up usedup",
    }.items()
    for word in words.split()
}
VERBS = {
    "push": "PushObject",
    "pull": "PullObject",
    "throw": "ThrowObject",
    "directional_push": "DirectionalPush",
    "directionalpush": "DirectionalPush",
}
INTERACTIONS = {"PickupObject", "PutObject", *STATES.values(), *VERBS.values()}

# THOR and CARLA share one parser, so each takes the other's names and spends a step on them.
CARLA_NAMES = {
    *("WalkForward", "WalkBackward", "TurnLeft", "TurnRight"),
    *("FollowLane", "GoStraight", "TeleportForward", "TeleportTurnLeft", "TeleportTurnRight"),
    *("ChangeLaneLeft", "ChangeLaneRight", "Stop", "Nudge", "SlowDown", "SpeedUp"),
}

_INTEGER = re.compile(r"[+-]?\d+")


def native(name: str, argument: str) -> Action:
    if name in CARLA_NAMES or name in POSTURES.values() or name == DROP:
        return Action(name)
    if name in INTERACTIONS:
        return _interaction(name, argument)
    # Without a decimal point only an integer counts as a number: "1e0" gives the default size.
    number = read_number(argument) if "." in argument or _INTEGER.fullmatch(argument) else None
    return _navigation(name, argument.lower(), number)


def _interaction(name: str, argument: str) -> Action:
    target, liquid = argument, None
    if name == FILL:
        target, _, named = (part.strip() for part in argument.partition(","))
        liquid = named or DEFAULT_LIQUID
    if not target:
        raise ActionError(f"{name} lacks its object")
    return Action(name, (target,), liquid=liquid)


def _navigation(name: str, size: str, number: float | None) -> Action:
    if name in MOVES.values():
        return Action(name, metres=STRIDES.get(size, STRIDES["small"]) if number is None else number)
    for names, default in ((TURNS, TURN), (TILTS, TILT)):
        if name in names.values():
            return Action(name, degrees=default if number is None else number)
    raise unknown_action(name)


def _sized(call: Call, names: dict[str, str]) -> Action:
    name, number = call.direction(names), read_number(call.size)
    if number is None and call.size not in ("", *SIZE_WORDS):
        raise ActionError(f"the size must be small, medium, large or a number, not {quoted(call.size)}")
    return _navigation(name, call.size, number)


def _place(call: Call) -> Action:
    call.required(0, "object")
    receptacle = call.optional(1)
    return Action("PutObject", (receptacle,)) if receptacle else Action(DROP)


def _change_state(call: Call) -> Action:
    target, name = call.required(0, "object"), call.choice(1, "state", STATES)
    return Action(name, (target,), liquid=call.optional(2, DEFAULT_LIQUID) if name == FILL else None)


def _manipulate(call: Call) -> Action:
    target, name = call.required(0, "object"), call.choice(1, "verb", VERBS)
    return Action(name) if name == VERBS["throw"] else Action(name, (target,))  # one throws what one holds


DIALECT = Dialect(
    unified={
        "move": lambda call: Action("Wait") if call.stays_put else _sized(call, MOVES),
        "rotate": lambda call: _sized(call, TURNS),
        "tilt": lambda call: _sized(call, TILTS),
        "changeposture": lambda call: Action(call.choice(0, "pose", POSTURES)),
        "pick": lambda call: Action("PickupObject", (call.required(0, "object"),)),
        "place": _place,
        "changestate": _change_state,
        "manipulate": _manipulate,
    },
    native=native,
)
