"""The geometry of a lamp level. x runs right and y up; angles are absolute, anticlockwise from +x.

Walls are tested in whole hundredths, not by shapely: with floats, a rod through a corner can be missed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from scoring.drawing import Point


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True, slots=True)
class Wall:
    id: str
    parts: tuple[Box, ...]


@dataclass(frozen=True, slots=True)
class Pose:
    joints: list[Point]
    """From the base to the bulb."""
    distance: float
    lit: bool
    collisions: list[tuple[int, str]]
    """Each rod, counted from 1, with a wall that it touches."""

    @property
    def solved(self) -> bool:
        return self.lit and not self.collisions


@dataclass(frozen=True, slots=True)
class Arm:
    base: Point
    lengths: tuple[float, ...]
    angles: range
    """The angles that a rod may take."""
    target: Point
    light_radius: float
    walls: tuple[Wall, ...]

    def joints(self, angles: Sequence[float]) -> list[Point]:
        joints = [self.base]
        for length, angle in zip(self.lengths, map(math.radians, angles), strict=True):
            x, y = joints[-1]
            joints.append((x + length * math.cos(angle), y + length * math.sin(angle)))
        return joints

    def pose(self, angles: Sequence[float]) -> Pose:
        joints = self.joints(angles)
        distance = round(math.dist(joints[-1], self.target), 4)
        rods = list(pairwise(joints))
        collisions = [
            (number, wall.id)
            for wall in self.walls
            for number, rod in enumerate(rods, 1)
            if any(touches(*rod, part) for part in wall.parts)
        ]
        return Pose(joints, distance, distance <= self.light_radius, collisions)


def touches(start: Point, end: Point, box: Box) -> bool:
    """Whether a rod shares a point with a closed box. Whole hundredths make a grazed corner exact."""
    x1, y1, x2, y2, left, bottom, right, top = (
        round(round(value, 2) * 100) for value in (*start, *end, *box)
    )
    if max(x1, x2) < left or min(x1, x2) > right or max(y1, y2) < bottom or min(y1, y2) > top:
        return False
    sides = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x in (left, right) for y in (bottom, top)]
    return min(sides) <= 0 <= max(sides)
