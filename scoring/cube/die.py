"""A cube that rolls. Rotations are clockwise, seen from outside, and by default in the cube frame.

In the cube frame an unturned pattern's top points north on TOP, south on BOTTOM and to the sky on the sides.
In the net frame it points to the top of the page on which the cube lies unfolded.
"""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple, Self, TypeAlias

from scoring.core.values import Record

SLOTS = ("TOP", "BOTTOM", "FRONT", "BACK", "LEFT", "RIGHT")
ROTATIONS = (0, 90, 180, 270)
DIRECTIONS = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}  # on a map whose y runs down
UNKNOWN = "?"
NET_TO_CUBE = {"TOP": 0, "BOTTOM": 0, "FRONT": 0, "BACK": 180, "LEFT": 270, "RIGHT": 90}

# For the face in each slot, and each of DIRECTIONS: the slot that it moves to and the rotation that it gains.
_ROLLS = {
    "TOP": (("BACK", 180), ("FRONT", 0), ("RIGHT", 90), ("LEFT", 270)),
    "BOTTOM": (("FRONT", 0), ("BACK", 180), ("LEFT", 90), ("RIGHT", 270)),
    "FRONT": (("TOP", 0), ("BOTTOM", 0), ("FRONT", 90), ("FRONT", 270)),
    "BACK": (("BOTTOM", 180), ("TOP", 180), ("BACK", 270), ("BACK", 90)),
    "LEFT": (("LEFT", 270), ("LEFT", 90), ("TOP", 90), ("BOTTOM", 270)),
    "RIGHT": (("RIGHT", 90), ("RIGHT", 270), ("BOTTOM", 90), ("TOP", 270)),
}
_MOVES = {
    direction: [(slot, *moves[index]) for slot, moves in _ROLLS.items()]
    for index, direction in enumerate(DIRECTIONS)
}


class Face(NamedTuple):
    pattern: str
    rotation: int

    def __str__(self) -> str:
        return f"{self.pattern} at {self.rotation}°" if self.known else UNKNOWN

    @property
    def known(self) -> bool:
        return self.pattern != UNKNOWN

    def turned(self, angle: int) -> Self:
        return type(self)(self.pattern, (self.rotation + angle) % 360)

    def as_json(self) -> Record:
        return {"patternId": self.pattern, "rotation": self.rotation}


Cube: TypeAlias = Mapping[str, Face]
"""The face in each of `SLOTS`."""

BLANK = Face(UNKNOWN, 0)
LABELLED: Cube = {slot: Face(slot, 0) for slot in SLOTS}
"""Rolled, this cube shows where each face came from and how far it has turned."""


def rolled(cube: Cube, direction: str) -> Cube:
    return {target: cube[source].turned(gain) for source, target, gain in _MOVES[direction]}


def states(cube: Cube, directions: Iterable[str]) -> list[Cube]:
    """The cube at the start, and after each roll."""
    return list(accumulate(directions, rolled, initial=cube))


def in_net_frame(cube: Cube) -> Cube:
    return {slot: face.turned(-NET_TO_CUBE[slot]) if face.known else face for slot, face in cube.items()}


def in_cube_frame(net: Cube) -> Cube:
    return {slot: face.turned(NET_TO_CUBE[slot]) if face.known else face for slot, face in net.items()}


def as_json(cube: Cube) -> Record:
    return {slot: cube[slot].as_json() for slot in SLOTS}
