"""Geometry on the floor plan."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self, TypeAlias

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


def share_along(segment: Segment, point: Point) -> float:
    """Where a segment comes nearest to a point, from 0 at its start to 1 at its end."""
    (x1, z1), (x2, z2) = segment
    if not (length_squared := (x2 - x1) ** 2 + (z2 - z1) ** 2):
        return 0.0
    return min(max(((point[0] - x1) * (x2 - x1) + (point[1] - z1) * (z2 - z1)) / length_squared, 0.0), 1.0)


def distance_to_segment(segment: Segment, point: Point) -> float:
    return math.dist(point, between(*segment, share_along(segment, point)))


def crosses(one: Segment, other: Segment) -> bool:
    return (
        _side(*one, other[0]) * _side(*one, other[1]) <= 0
        and _side(*other, one[0]) * _side(*other, one[1]) < 0
    )


def edges(outline: Sequence[Point]) -> Iterator[Segment]:
    """Two points make one edge, and one point an edge of no length."""
    if len(outline) <= 2:
        return iter([(outline[0], outline[-1])])
    return ((outline[index - 1], corner) for index, corner in enumerate(outline))


def gap_to_point(outline: Sequence[Point], point: Point) -> float:
    """The distance from a filled convex outline."""
    if len(outline) > 2 and len({_side(*edge, point) > 0 for edge in edges(outline)}) == 1:
        return 0.0
    return min(distance_to_segment(edge, point) for edge in edges(outline))


def gap_to_path(outline: Sequence[Point], path: Segment) -> float:
    if any(crosses(edge, path) for edge in edges(outline)):
        return 0.0
    return min(
        *(gap_to_point(outline, end) for end in path),
        *(distance_to_segment(path, corner) for corner in outline),
    )


def convex_hull(points: Iterable[Point]) -> list[Point]:
    def half(ordered: Iterable[Point]) -> list[Point]:
        chain: list[Point] = []
        for point in ordered:
            while len(chain) > 1 and _side(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        return chain[:-1]

    distinct = sorted(set(points))
    return half(distinct) + half(reversed(distinct)) or distinct


def without(segment: Segment, holes: Iterable[Segment], tolerance: float) -> Iterator[Segment]:
    """What is left of a segment, less the holes that lie along it, within `tolerance` of its line."""
    length, reached = math.dist(*segment), 0.0
    along = (hole for hole in holes if all(abs(_side(*segment, end)) <= tolerance * length for end in hole))
    spans = sorted(sorted(share_along(segment, end) for end in hole) for hole in along)
    for first, last in (*spans, (1.0, 1.0)):
        if (first - reached) * length > tolerance:
            yield between(*segment, reached), between(*segment, first)
        reached = max(reached, last)


def _side(start: Point, end: Point, point: Point) -> float:
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
