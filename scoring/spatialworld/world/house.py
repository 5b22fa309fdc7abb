"""A home as it stands before anyone acts. Scene records store these fields, so their names stay."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

import shapely
from msgspec import Struct

from scoring.core.values import Record
from scoring.spatialworld.world.plan import ROUNDING, Bounds, Point, Segment, between
from scoring.spatialworld.world.things import Thing, in_plan

GRID = 0.25
BODY_RADIUS = 0.2
CEILING = 2.5
ANKLE_HEIGHT, WAIST_HEIGHT = 0.1, 1.1


class Room(Struct, frozen=True):
    type: str
    """Kitchen, LivingRoom, Bedroom or Bathroom."""
    outline: tuple[Point, ...]

    @property
    def shape(self) -> shapely.Polygon:
        """Made anew each time, since shapely indexes a polygon in place and threads must not share that."""
        return shapely.Polygon(self.outline)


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
        shape = shapely.convex_hull(shapely.multipoints(self.outline))
        gap, at_start = shapely.distance(shape, [shapely.linestrings(path), shapely.points(path[0])])
        return bool(gap + ROUNDING < min(self.radius + BODY_RADIUS, at_start))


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
    def walkable_strips(self) -> list[Bounds]:
        """One rectangle for each unbroken column of cells."""
        strips = groupby(enumerate(self.walkable), lambda pair: (pair[1][0], pair[1][1] - pair[0] * GRID))
        return [Bounds.around(centre for _, centre in strip).grown(GRID / 2) for _, strip in strips]

    @cached_property
    def _wall_extents(self) -> dict[Segment, Bounds]:
        return {wall: Bounds.around(wall).grown(ROUNDING) for wall in self.walls}

    @cached_property
    def barriers(self) -> list[tuple[Bounds, Obstacle]]:
        """All that stops a body, each with the bounds outside which it cannot."""
        leaves = [leaf for door in self.doors for leaf in door.leaves]
        every = [*map(Obstacle, (*self.walls, *leaves)), *self.obstacles]
        return [(Bounds.around(one.outline).grown(one.radius + BODY_RADIUS), one) for one in every]

    def room_at(self, point: Point) -> Room | None:
        return next((room for room in self.rooms if shapely.intersects_xy(room.shape, *point)), None)

    def room_records(self) -> list[Record]:
        """The rooms as a terminal state gives them."""
        return [
            {"roomType": room.type, "floorPolygon": [{"x": x, "z": z} for x, z in room.outline]}
            for room in self.rooms
        ]

    def lets_through(self, path: Segment, taken_away: frozenset[str] = frozenset()) -> bool:
        if self.cells:
            return not any(self._off_the_cells(path))
        return not any(self._blocking(path, taken_away))

    def first_obstacle(self, path: Segment, taken_away: frozenset[str]) -> Thing | str | None:
        """What a body on a path meets first: an object, "wall" or "door". None if that is not known."""
        if self.cells:
            stop = next(self._off_the_cells(path), path[1])
            solid = [
                one
                for one in self.things
                if one.id not in taken_away
                and one.box.high[1] - self.floor > ANKLE_HEIGHT
                and one.box.low[1] - self.floor < WAIST_HEIGHT
                and one.type != "Floor"
                and one.box.footprint.distance_to(stop) < min(GRID, one.box.footprint.distance_to(path[0]))
            ]
            return max(solid, key=lambda one: math.prod(in_plan(one.box.size)), default=None)
        first = min(
            self._blocking(path, taken_away),
            key=lambda one: Bounds.around(one.outline).distance_to(path[0]),
            default=None,
        )
        if first is None or first.owner:
            return next((one for one in self.things if first and one.id == first.owner), None)
        return "wall" if first.outline in self.walls else "door"

    def _off_the_cells(self, path: Segment) -> Iterator[Point]:
        parts = max(1, math.ceil(math.dist(*path) / GRID - ROUNDING))
        points = (between(*path, part / parts) for part in range(1, parts + 1))
        return (point for point in points if cell_of(point) not in self.cells)

    def _blocking(self, path: Segment, taken_away: frozenset[str]) -> Iterator[Obstacle]:
        swept = Bounds.around(path)
        near = (one for bounds, one in self.barriers if bounds.overlaps(swept))
        return (one for one in near if one.owner not in taken_away and one.blocks(path))

    def wall_between(self, start: Point, end: Point) -> bool:
        """Whether the line from one point to another meets a wall. It may graze a wall's end."""
        swept = Bounds.around((start, end))
        if not (near := [wall for wall, extent in self._wall_extents.items() if extent.overlaps(swept)]):
            return False
        walls, line = shapely.linestrings(near), shapely.linestrings((start, end))
        return bool((shapely.intersects(walls, line) & shapely.disjoint(shapely.boundary(walls), line)).any())


def cell_of(point: Point) -> tuple[int, int]:
    return round(point[0] / GRID), round(point[1] / GRID)
