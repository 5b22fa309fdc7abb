"""The actions of CARLA's walker and vehicle. Household actions parse as on THOR, and do nothing."""

from collections.abc import Callable
from typing import TypeAlias

from scoring.spatialworld.actions import thor
from scoring.spatialworld.actions.syntax import Action, Call, Dialect, read_number

STRIDES = {"small": 2.5, "medium": 5.0, "large": 10.0}
TURNS = {"small": 30.0, "medium": 30.0, "large": 90.0}
UNSNAPPED_DRIVES = {"Nudge": 3.0, "SlowDown": 3.0, "SpeedUp": 10.0}

# Takes a native name, a distance and an angle. The last two are text, and empty when left out.
Body: TypeAlias = Callable[[str, str, str], Action]


def _walker(name: str, distance: str, angle: str) -> Action:
    if name in ("WalkForward", "WalkBackward"):
        return Action(name, metres=_snap(distance, STRIDES, "large"))
    if name in ("TurnLeft", "TurnRight"):
        return Action(name, degrees=_snap(angle, TURNS, "small"))
    return Action(name)


def _vehicle(name: str, distance: str, _angle: str) -> Action:
    if name in ("FollowLane", "GoStraight", "TeleportForward"):
        return Action(name, metres=_snap(distance, STRIDES, "large"))
    if name in UNSNAPPED_DRIVES:
        metres = read_number(distance)
        return Action(name, metres=UNSNAPPED_DRIVES[name] if metres is None else metres)
    return Action(name)


def _snap(size: str, sizes: dict[str, float], default: str) -> float:
    """A number becomes the nearest size, and the smaller of two that are equally near."""
    if (number := read_number(size)) is None:
        return sizes.get(size, sizes[default])
    within_range = min(number, sizes["large"])
    return min(sizes.values(), key=lambda allowed: abs(allowed - within_range))


def _dialect(body: Body, moves: dict[str, str], turns: dict[str, str]) -> Dialect:
    def move(call: Call) -> Action:
        return Action("Stop") if call.stays_put else body(call.direction(moves), call.size, "")

    def rotate(call: Call) -> Action:
        return body(call.direction(turns), "", call.size)

    def native(name: str, arguments: str) -> Action:
        if name not in thor.CARLA_NAMES:
            return thor.native(name, arguments)
        # An argument without a name is ignored, so WalkForward(5) walks the default 10 m.
        pairs = (argument.partition("=") for argument in arguments.split(","))
        named = {key.strip(): value.strip().lower() for key, _, value in pairs}
        return body(name, named.get("distance", ""), named.get("degrees", ""))

    return Dialect({**thor.DIALECT.unified, "move": move, "rotate": rotate}, native)


WALKER = _dialect(
    _walker,
    moves={"forward": "WalkForward", "backward": "WalkBackward"},
    turns={"left": "TurnLeft", "right": "TurnRight"},
)
VEHICLE = _dialect(
    _vehicle,
    moves={"forward": "FollowLane", "backward": "Stop", "left": "ChangeLaneLeft", "right": "ChangeLaneRight"},
    turns={"left": "TeleportTurnLeft", "right": "TeleportTurnRight"},
)
