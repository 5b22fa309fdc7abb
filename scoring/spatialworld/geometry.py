"""The distances and polygons by which goals are judged, in metres.

They repeat the benchmark's arithmetic and its half-open edges, so shapely cannot stand in for them.
"""

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from scoring.core.values import as_number, listed, quoted

Position: TypeAlias = tuple[float, ...]

MAX_COORDINATE = 1e9  # no scene is this large, and nothing computed from such coordinates overflows


def read_position(value: object, axes: str, name: str) -> Position:
    """Some axes, such as "xz", of a point given as {"x", "y", "z"} or [x, y, z]. Raises `ValueError`."""
    given = dict(zip("xyz", value, strict=False)) if isinstance(value, list) else value
    numbers = [as_number(given.get(axis)) for axis in axes] if isinstance(given, dict) else []
    position = tuple(number for number in numbers if number is not None and abs(number) <= MAX_COORDINATE)
    if len(position) < len(axes):
        raise ValueError(f"{name} should give {listed(axes)} in metres, not {quoted(value)}")
    return position


def distance(start: Position, end: Position) -> float:
    # The benchmark's own arithmetic: math.dist rounds differently, which shows on a threshold.
    return math.sqrt(sum((a - b) ** 2 for a, b in zip(start, end, strict=True)))


def contains(polygon: Sequence[Position], point: Position) -> bool:
    """The even-odd rule with a ray towards +x: a rectangle includes only its two low sides."""
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < (x2 - x1) * (y - y1) / (y2 - y1) + x1
        for (x1, y1), (x2, y2) in _edges(polygon)
    )
    return crossings % 2 == 1


def nearest_point(polygon: Sequence[Position], point: Position) -> Position:
    """The point of a filled polygon that is nearest to a given one."""
    if contains(polygon, point):
        return point
    candidates = (_nearest_on_edge(start, end, point) for start, end in _edges(polygon))
    return min(candidates, key=lambda candidate: distance(candidate, point))


def _edges(polygon: Sequence[Position]) -> Iterator[tuple[Position, Position]]:
    return ((corner, polygon[index - 1]) for index, corner in enumerate(polygon))


def _nearest_on_edge(start: Position, end: Position, point: Position) -> Position:
    (x1, y1), (x2, y2), (x, y) = start, end, point
    if not (length_squared := (x2 - x1) ** 2 + (y2 - y1) ** 2):
        return start
    along = min(max(((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / length_squared, 0), 1)
    return x1 + along * (x2 - x1), y1 + along * (y2 - y1)
