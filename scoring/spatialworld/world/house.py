"""A home as it stands before anyone acts. Scene records store these fields, so their names stay."""

import math
from functools import cached_property

from msgspec import Struct

from scoring.core.values import Record
from scoring.spatialworld.world.plan import (
    ROUNDING,
    Bounds,
    Point,
    Segment,
    between,
    crosses,
    gap_to_path,
    gap_to_point,
)
from scoring.spatialworld.world.things import Thing

GRID = 0.25
BODY_RADIUS = 0.2
CEILING = 2.5


class Room(Struct, frozen=True):
    type: str
    """Kitchen, LivingRoom, Bedroom or Bathroom."""
    outline: tuple[Point, ...]


class Opening(Struct, frozen=True, omit_defaults=True):
    """A door or a window, as a span of wall between two heights above the floor."""

    span: Segment
    bottom: float
    top: float
    leaves: tuple[Segment, ...] = ()
    """A door's open leaves, each from its hinge."""
    shut: bool = False
    """An outside door. The wall is whole behind it, as behind a window."""


class Obstacle(Struct, frozen=True, omit_defaults=True):
    """All within `radius` of a convex outline, a segment or a point."""

    outline: tuple[Point, ...]
    radius: float = 0.0
    owner: str = ""
    """The id of the object whose footprint it is."""

    def blocks(self, path: Segment) -> bool:
        """A body that already stands too near may still move away."""
        gap = gap_to_path(self.outline, path) + ROUNDING
        return gap < self.radius + BODY_RADIUS and gap < gap_to_point(self.outline, path[0])


class House(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True, tag="house"):
    things: tuple[Thing, ...]
    rooms: tuple[Room, ...]
    walls: tuple[Segment, ...]
    """Less the inside doors. AI2-THOR's are not known, so there they are a rectangle round everything."""
    doors: tuple[Opening, ...] = ()
    windows: tuple[Opening, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    cells: frozenset[tuple[int, int]] = frozenset()
    """Where a body can stand, in multiples of `GRID`. If there are none, walls and obstacles decide."""
    floor: float = 0.0
    height: float = CEILING
    """Of the ceiling above the floor."""
    start: Point = (0.0, 0.0)
    start_yaw: float = 0.0

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.around(corner for room in self.rooms for corner in room.outline)

    @cached_property
    def walkable(self) -> list[Point]:
        """The centres of the cells, in metres."""
        return [(column * GRID, row * GRID) for column, row in sorted(self.cells)]

    @cached_property
    def barriers(self) -> list[tuple[Bounds, Obstacle]]:
        """All that stops a body, each with the bounds outside which it cannot."""
        leaves = [leaf for door in self.doors for leaf in door.leaves]
        every = [*map(Obstacle, (*self.walls, *leaves)), *self.obstacles]
        return [(Bounds.around(one.outline).grown(one.radius + BODY_RADIUS), one) for one in every]

    def room_records(self) -> list[Record]:
        """The rooms as a terminal state gives them."""
        return [
            {"roomType": room.type, "floorPolygon": [{"x": x, "z": z} for x, z in room.outline]}
            for room in self.rooms
        ]

    def lets_through(self, path: Segment, taken_away: frozenset[str] = frozenset()) -> bool:
        if self.cells:
            parts = max(1, math.ceil(math.dist(*path) / GRID - ROUNDING))
            return all(cell_of(between(*path, part / parts)) in self.cells for part in range(1, parts + 1))
        swept = Bounds.around(path)
        return not any(
            obstacle.owner not in taken_away and obstacle.blocks(path)
            for bounds, obstacle in self.barriers
            if bounds.overlaps(swept)
        )

    def wall_between(self, start: Point, end: Point) -> bool:
        return any(crosses(wall, (start, end)) for wall in self.walls)


def cell_of(point: Point) -> tuple[int, int]:
    return round(point[0] / GRID), round(point[1] / GRID)
