"""Dead reckoning in empty space, for EmbodiedCity's drone and CARLA's walker."""

import math
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from scoring.spatialworld.actions import Action
from scoring.spatialworld.geometry import Position

# Each move as (ahead, to the right, along z). The drone's z points down.
MOVES = {
    "forward": (1, 0, 0),
    "backward": (-1, 0, 0),
    "right": (0, 1, 0),
    "left": (0, -1, 0),
    "down": (0, 0, 1),
    "up": (0, 0, -1),
    "WalkForward": (1, 0, 0),
    "WalkBackward": (-1, 0, 0),
}
TURNS = {"yaw_right": 1, "yaw_left": -1, "TurnRight": 1, "TurnLeft": -1}


class Pose(NamedTuple):
    position: Position
    heading: float
    """Degrees from +x towards +y, which is a turn to the right."""


def trace(start: Pose, actions: Iterable[Action]) -> list[Pose]:
    """The start, then the pose after each action. Whatever is no move or turn leaves the pose as it is."""
    return list(accumulate(actions, advance, initial=start))


def advance(pose: Pose, action: Action) -> Pose:
    if action.degrees and action.name in TURNS:
        return Pose(pose.position, pose.heading + TURNS[action.name] * action.degrees)
    if action.metres and action.name in MOVES:
        ahead, right, along_z = (part * action.metres for part in MOVES[action.name])
        cosine, sine = math.cos(math.radians(pose.heading)), math.sin(math.radians(pose.heading))
        x, y, z = pose.position
        moved = (x + ahead * cosine - right * sine, y + ahead * sine + right * cosine, z + along_z)
        return Pose(moved, pose.heading)
    return pose
