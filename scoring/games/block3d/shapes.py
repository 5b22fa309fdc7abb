"""Shapes of cells: their silhouettes, their look-alikes, and the shortest tour of them."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

import numpy as np

SIDE = 6
MAX_CELLS = 16
"""The time of `shortest_tour` doubles with each cell."""

Cell = tuple[int, int, int]
Square = tuple[str, int, int]
"""A view, and a column and row of its panel."""


def squares_of(cell: Cell) -> tuple[Square, Square, Square]:
    x, y, z = cell
    last = SIDE - 1
    return ("top", last - y, x), ("front", last - y, last - z), ("side", x, last - z)


def silhouettes(cells: Collection[Cell]) -> set[Square]:
    return {square for cell in cells for square in squares_of(cell)}


def hull(cells: Collection[Cell]) -> list[Cell]:
    """The largest shape with the same silhouettes, in order."""
    shown = silhouettes(cells)
    columns = sorted({cell[:2] for cell in cells})
    return [(x, y, z) for x, y in columns for z in range(SIDE) if shown.issuperset(squares_of((x, y, z)))]


def is_unique(cells: Collection[Cell]) -> bool:
    """Whether no cell can be added or removed without changing a silhouette."""
    behind = Counter(square for cell in cells for square in squares_of(cell))
    return all(1 in map(behind.get, squares_of(cell)) for cell in cells) and len(hull(cells)) == len(cells)


@lru_cache(maxsize=256)
def count_look_alikes(cells: frozenset[Cell]) -> int:
    """How many shapes have these cells' silhouettes, their own included."""
    allowed = hull(cells)
    last_behind = {square: cell for cell in allowed for square in squares_of(cell)}
    # The choices so far, counted by the squares that they cover and that a later cell could cover too.
    ways = Counter([frozenset[Square]()])
    for cell in allowed:
        due = {square for square in squares_of(cell) if last_behind[square] == cell}
        earlier, ways = ways, Counter()
        for covered, count in earlier.items():
            for choice in (covered, covered.union(squares_of(cell))):
                if due <= choice:
                    ways[choice - due] += count
    return ways.total()


@lru_cache(maxsize=256)
def shortest_tour(start: Cell, cells: frozenset[Cell]) -> tuple[Cell, ...]:
    """The order of visits that takes the fewest moves along the axes, by dynamic programming over subsets."""
    stops = sorted(cells)
    points, bits = np.array(stops, dtype=np.int16).reshape(-1, 3), 1 << np.arange(len(stops))
    apart = np.abs(points[:, None] - points).sum(axis=2, dtype=np.int16)
    subsets = np.arange(1 << len(stops))
    sizes = np.bitwise_count(subsets)
    # cost[last, subset] is that of visiting a subset and ending on one of its cells.
    cost = np.full((len(stops), len(subsets)), 1000, dtype=np.int16)
    cost[np.arange(len(stops)), bits] = np.abs(points - start).sum(axis=1)
    for size in range(1, len(stops)):
        layer = subsets[sizes == size]
        onward = (cost[:, layer][:, None] + apart[:, :, None]).min(axis=0)
        last, place = np.nonzero(layer & bits[:, None] == 0)
        cost[last, layer[place] | bits[last]] = onward[last, place]
    order: list[int] = []
    left = len(subsets) - 1
    while left:
        order.append(int((cost[:, left] + (apart[order[-1]] if order else 0)).argmin()))
        left ^= 1 << order[-1]
    return tuple(stops[index] for index in reversed(order))
