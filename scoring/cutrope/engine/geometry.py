"""Points, boxes and segments."""

import math
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right, bottom."""


def plus(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]


def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1]


def times(vector: Point, factor: float) -> Point:
    return vector[0] * factor, vector[1] * factor


def over(vector: Point, divisor: float) -> Point:
    return vector[0] / divisor, vector[1] / divisor


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1]


def norm(vector: Point) -> float:
    """Not `math.hypot`, which rounds differently."""
    x, y = vector
    return math.sqrt(x * x + y * y)


def distance(a: Point, b: Point) -> float:
    x, y = a[0] - b[0], a[1] - b[1]
    return math.sqrt(x * x + y * y)


def turned(vector: Point, angle: float) -> Point:
    """Clockwise on screen, by radians."""
    (x, y), cos, sin = vector, math.cos(angle), math.sin(angle)
    return x * cos - y * sin, x * sin + y * cos


def turned_about(point: Point, angle: float, centre: Point) -> Point:
    return plus(turned(minus(point, centre), angle), centre)


def clamp(value: float, low: float, high: float) -> float:
    return max(min(value, high), low)


def round_half_up(value: float) -> int:
    return math.floor(value + 0.5)


def placed(box: Box, at: Point) -> Box:
    x, y = at
    return x + box[0], y + box[1], x + box[2], y + box[3]


def square(reach: float) -> Box:
    return -reach, -reach, reach, reach


def overlap(a: Box, b: Box) -> bool:
    """Touching counts. A box that is not a number overlaps nothing."""
    return a[1] <= b[3] and b[1] <= a[3] and a[0] <= b[2] and b[0] <= a[2]


def bar_hits(
    centre: Point, degrees: float, width: float, edges: tuple[float, float], point: Point, reach: float
) -> bool:
    """Whether either long edge of a turned bar meets the square that extends `reach` around a point.

    Before the bar is turned, its edges are level and lie `edges` below its centre.
    """
    (x, y), half = centre, width / 2
    far = half + edges[1] + reach
    if not (abs(point[1] - y) <= far and abs(point[0] - x) <= far):
        return False
    angle = math.radians(degrees)
    for drop in edges:
        start = turned_about((x - half, y + drop), angle, centre)
        end = turned_about((x + half, y + drop), angle, centre)
        if _segment_hits(minus(start, point), minus(end, point), reach):
            return True
    return False


def _segment_hits(start: Point, end: Point, reach: float) -> bool:
    """The separating-axis test, against a square around the origin."""
    (x1, y1), (x2, y2) = start, end
    bounds = min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
    return overlap(bounds, square(reach)) and abs(x1 * y2 - x2 * y1) <= reach * (abs(x2 - x1) + abs(y2 - y1))
