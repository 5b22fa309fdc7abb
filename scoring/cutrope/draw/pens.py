"""Outlines that the artwork is built from. Angles are degrees clockwise from the right."""

import math
from collections.abc import Sequence
from itertools import pairwise

from scoring.drawing import Circle, Line, Point, Shape

# Faces and highlights keep their colours in the dark theme.
WHITE, DARK = "#ffffff", "#1c2029"


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def arc(radius: float, start: int, end: int, *, at: Point = (0, 0), squash: float = 1) -> list[Point]:
    points = (polar(radius, degrees) for degrees in range(start, end + 1, 15))
    return [(at[0] + x, at[1] + y * squash) for x, y in points]


def stroke(colour: str, width: float, *points: Point) -> Line:
    return Line(points, stroke=colour, stroke_width=width)


def chevron(colour: str, y: float, reach: float) -> Line:
    return stroke(colour, 4, (-reach, y + reach * 0.6), (0, y), (reach, y + reach * 0.6))


def eyes(spread: float, y: float, radius: float = 4) -> list[Shape]:
    return [Circle((x, y), radius, fill=DARK) for x in (-spread, spread)]


def rounded(points: Sequence[Point]) -> list[Point]:
    """The same path with its corners cut twice, which is how a rope's few masses become a curve."""
    for _ in range(2):
        cut = [
            (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
            for (x1, y1), (x2, y2) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [points[0], *cut, points[-1]]
    return list(points)
