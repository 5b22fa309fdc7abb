"""The XOR of polygons as a figure in its own right, which no longer tells which polygons made it.

It works in whole numbers, not with shapely, so that two figures can be proved equal.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from scoring.voi.pieces import Corners, Edge, GridPoint, edges

EdgeEnd: TypeAlias = tuple[GridPoint, GridPoint]
"""A point at which an edge ends, and the edge's direction in lowest terms."""

PRECISION = 1e-6  # of a cell: where edges cross between grid points, the crossing is rounded to this
RAY_LENGTH = 1e4  # cells: beyond any piece that touches the board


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


def trapezia(size: int, inside: Sequence[Edge], outside: Sequence[Edge] = ()) -> list[shapely.Polygon]:
    """The part of the board that is within the outline `inside` and not within `outside`.

    It is cut level at the height of every corner, so that no piece has a hole. The lowest come first.
    """
    lines = shapely.multilinestrings([*inside, *outside, ((0, 0), (0, size)), ((size, 0), (size, size))])
    heights = shapely.get_coordinates(shapely.union_all(lines, grid_size=PRECISION))[:, 1].clip(0, size)
    cuts = shapely.multilinestrings([((0, y), (size, y)) for y in set(heights)])
    faces = shapely.get_parts(shapely.polygonize([shapely.union(lines, cuts, grid_size=PRECISION)]))
    faces = faces[shapely.covers(shapely.box(0, 0, size, size), faces)]
    centres = shapely.get_coordinates(shapely.centroid(faces))
    wanted = faces[_encloses(inside, centres) & ~_encloses(outside, centres)]
    return sorted(shapely.convex_hull(wanted), key=lambda face: (face.bounds[1], face.centroid.x))


def corners_of(trapezium: shapely.Polygon) -> list[tuple[float, float]]:
    """Anticlockwise, from the bottom left."""
    return [(x, y) for x, y in shapely.get_coordinates(trapezium)[:0:-1].tolist()]


def _encloses(figure: Sequence[Edge], points: NDArray[np.float64]) -> NDArray[np.bool_]:
    """For each point, whether a ray to its right crosses an odd number of the figure's edges."""
    rays = shapely.linestrings(np.stack([points, np.add(points, (RAY_LENGTH, 0))], axis=1))
    crossings = shapely.intersects(
        np.asarray(rays)[:, None], shapely.linestrings(np.reshape(figure, (-1, 2, 2)))
    )
    return np.asarray(crossings.sum(axis=1) % 2 == 1)
