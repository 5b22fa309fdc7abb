"""Pieces and where they land. x runs right and y up; coordinates name grid points, not cells."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple, TypeAlias

GridPoint: TypeAlias = tuple[int, int]
Corners: TypeAlias = tuple[GridPoint, ...]
Edge: TypeAlias = tuple[GridPoint, GridPoint]
Piece: TypeAlias = Mapping[str, GridPoint]
"""Named vertices, in the order of the outline."""
Inventory: TypeAlias = Mapping[str, Piece]

_COSINE_AND_SINE = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
ANGLES = tuple(_COSINE_AND_SINE)


class Placement(NamedTuple):
    """Turn a shape clockwise by `angle`, then move it so that `vertex` lies on `point`."""

    shape: str
    angle: int
    vertex: str
    point: GridPoint

    def corners(self, inventory: Inventory) -> Corners:
        piece = inventory[self.shape]
        anchor_x, anchor_y = piece[self.vertex]
        return moved(turned(moved(piece.values(), -anchor_x, -anchor_y), self.angle), *self.point)


def turned(corners: Iterable[GridPoint], angle: int) -> Corners:
    cos, sin = _COSINE_AND_SINE[angle]
    return tuple([(x * cos + y * sin, y * cos - x * sin) for x, y in corners])


def moved(corners: Iterable[GridPoint], right: int, up: int) -> Corners:
    return tuple([(x + right, y + up) for x, y in corners])


def bounds(corners: Iterable[GridPoint]) -> tuple[int, int, int, int]:
    """Left, bottom, right and top."""
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def edges(corners: Corners) -> list[Edge]:
    return list(pairwise((*corners, corners[0])))
