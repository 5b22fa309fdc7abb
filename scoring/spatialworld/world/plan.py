"""Points, headings and upright rectangles on the floor plan. Other shapes are shapely's."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Self, TypeAlias

import shapely

Point: TypeAlias = tuple[float, float]
Segment: TypeAlias = tuple[Point, Point]

ROUNDING = 1e-6


class Bounds(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Self:
        xs, zs = zip(*points, strict=True)
        return cls(min(xs), min(zs), max(xs), max(zs))

    @property
    def corners(self) -> tuple[Point, ...]:
        west, south, east, north = self
        return (west, south), (east, south), (east, north), (west, north)

    @property
    def centre(self) -> Point:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    @property
    def width(self) -> float:
        return self.east - self.west

    @property
    def depth(self) -> float:
        return self.north - self.south

    def grown(self, margin: float) -> "Bounds":
        return Bounds(self.west - margin, self.south - margin, self.east + margin, self.north + margin)

    def overlaps(self, other: "Bounds") -> bool:
        return (
            self.west < other.east
            and other.west < self.east
            and self.south < other.north
            and other.south < self.north
        )

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.west), self.east), min(max(point[1], self.south), self.north)

    def distance_to(self, point: Point) -> float:
        return math.dist(point, self.nearest(point))

    def holds(self, point: Point) -> bool:
        return self.west <= point[0] <= self.east and self.south <= point[1] <= self.north


def ahead(point: Point, yaw: float, metres: float) -> Point:
    angle = math.radians(yaw)
    return point[0] + metres * math.sin(angle), point[1] + metres * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def turn_between(yaw: float, other: float) -> float:
    """From -180 to 180, positive to the right."""
    return (other - yaw + 180) % 360 - 180


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def edges(outline: Sequence[Point]) -> Iterator[Segment]:
    return ((outline[index - 1], corner) for index, corner in enumerate(outline))


def corners_of(shape: shapely.Geometry) -> list[Point]:
    """The points that define a shape. A polygon's first comes again at the end."""
    return [(x, z) for x, z in shapely.get_coordinates(shape).tolist()]


def cut_doorways(
    walls: Iterable[Segment], doorways: Sequence[Segment], tolerance: float
) -> Iterator[Segment]:
    """The pieces that are left of each wall, in order, less the doorways within `tolerance` of it."""
    gaps = shapely.MultiLineString(doorways).buffer(tolerance, cap_style="flat")
    for wall in walls:
        ends = sorted(corners_of(shapely.LineString(wall) - gaps), key=partial(math.dist, wall[0]))
        yield from (
            piece for piece in zip(ends[::2], ends[1::2], strict=True) if math.dist(*piece) > tolerance
        )
