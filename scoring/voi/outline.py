"""The XOR of polygons as a figure in its own right, which no longer tells which polygons made it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from scoring.voi.pieces import Corners, Edge, GridPoint, edges

EdgeEnd: TypeAlias = tuple[GridPoint, GridPoint]
"""A point at which an edge ends, and the edge's direction in lowest terms."""


class Band(NamedTuple):
    """A trapezium with a level bottom and top. Each side is its x at the bottom and its x at the top."""

    bottom: float
    top: float
    left: tuple[float, float]
    right: tuple[float, float]

    def corners(self) -> list[tuple[float, float]]:
        low, high = self.bottom, self.top
        corners = [(self.left[0], low), (self.right[0], low), (self.right[1], high), (self.left[1], high)]
        return list(dict.fromkeys(corners))

    def span(self, y: float) -> tuple[float, float]:
        share = (y - self.bottom) / (self.top - self.bottom)
        left, right = (low + (high - low) * share for low, high in (self.left, self.right))
        return left, right


def edge_ends(polygons: Iterable[Corners]) -> frozenset[EdgeEnd]:
    """Ends cancel in pairs as areas do, so two XORs are the same figure just when these are equal."""
    ends: set[EdgeEnd] = set()
    for polygon in polygons:
        for start, end in map(sorted, edges(polygon)):
            run, rise = end[0] - start[0], end[1] - start[1]
            if steps := math.gcd(run, rise):
                direction = (run // steps, rise // steps)
                ends ^= {(start, direction), (end, direction)}
    return frozenset(ends)


def outline(ends: Iterable[EdgeEnd]) -> list[Edge]:
    """The figure's edges: along each line, its ends pair up in order."""
    lines = defaultdict(list)
    for (x, y), (run, rise) in sorted(ends):
        lines[run, rise, x * rise - y * run].append((x, y))
    return [edge for points in lines.values() for edge in zip(points[::2], points[1::2], strict=True)]


def bands(size: int, inside: Sequence[Edge], outside: Sequence[Edge] = ()) -> list[Band]:
    """The part of the board that is within the outline `inside` and not within `outside`."""
    sides: list[Edge] = [((x, 0), (x, size)) for x in (0, size)]
    rising = [edge for edge in (*inside, *outside, *sides) if edge[0][1] != edge[1][1]]
    heights = {y for edge in rising for _, y in edge} | set(_crossing_heights(rising))
    found = []
    for bottom, top in pairwise(sorted(y for y in heights if 0 <= y <= size)):
        crossings = sorted(
            (round(_x_at(edge, (bottom + top) / 2), 6), figure, edge)
            for figure, figure_edges in enumerate((sides, inside, outside))
            for edge in figure_edges
            if (edge[0][1] < top) != (edge[1][1] < top)
        )
        within = [False, False, False]
        for (left_x, figure, left), (right_x, _, right) in pairwise(crossings):
            within[figure] = not within[figure]
            if within == [True, True, False] and left_x < right_x:
                found.append(Band(bottom, top, _side(left, bottom, top), _side(right, bottom, top)))
    return found


def _crossing_heights(rising: list[Edge]) -> Iterator[float]:
    for one, other in combinations(rising, 2):
        low = max(min(y for _, y in edge) for edge in (one, other))
        high = min(max(y for _, y in edge) for edge in (one, other))
        below, above = (_x_at(one, y) - _x_at(other, y) for y in (low, high))
        if low < high and below * above < 0:
            yield round(low + (high - low) * below / (below - above), 6)


def _side(edge: Edge, bottom: float, top: float) -> tuple[float, float]:
    return round(_x_at(edge, bottom), 6), round(_x_at(edge, top), 6)


def _x_at(edge: Edge, y: float) -> float:
    (start_x, start_y), (end_x, end_y) = edge
    return start_x + (end_x - start_x) * (y - start_y) / (end_y - start_y)
