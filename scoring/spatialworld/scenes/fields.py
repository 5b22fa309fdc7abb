"""Pieces that the sources' JSON files share. Decoding into them checks a file and names what is wrong."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from scoring.spatialworld.world.plan import Point
from scoring.spatialworld.world.things import Box, Vector

Number: TypeAlias = Annotated[float, Meta(ge=-10_000, le=10_000)]

LOWEST_OBSTACLE, HIGHEST_OBSTACLE = 0.08, 1.8


class Xyz(Struct, frozen=True):
    x: Number
    y: Number
    z: Number

    @property
    def vector(self) -> Vector:
        return self.x, self.y, self.z

    @property
    def point(self) -> Point:
        return self.x, self.z


def at_body_height(box: Box, floor: float = 0.0) -> bool:
    return box.high[1] > floor + LOWEST_OBSTACLE and box.low[1] < floor + HIGHEST_OBSTACLE
