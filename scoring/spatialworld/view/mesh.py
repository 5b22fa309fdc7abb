"""Surfaces as flat, convex, two-sided quadrilaterals. They use the worlds' frame."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

from scoring.spatialworld.world.plan import Bounds
from scoring.spatialworld.world.things import Vector

Array: TypeAlias = NDArray[np.float64]

BATCH = 4096


class Finish(IntEnum):
    MATT = 0
    GLOWING = 1
    BOARDS = 2
    TILES = 3
    GRID = 4


@dataclass(frozen=True, slots=True, eq=False)
class Mesh:
    corners: Array
    """Face, corner, axis. A triangle repeats a corner."""
    paints: NDArray[np.uint8]
    """Red, green, blue and finish of each face."""

    def placed(self, at: ArrayLike, turn: Array | None = None) -> "Mesh":
        """Multiplied by a matrix whose rows are the new axes, and then moved."""
        corners = self.corners if turn is None else multiplied(self.corners, turn)
        return Mesh(corners + np.asarray(at), self.paints)

    def extent(self) -> tuple[Array, Array]:
        """The lowest and the highest corner of the upright box that holds it."""
        points = self.corners.reshape(-1, 3).T.copy()  # numpy is far quicker along the long axis
        return points.min(axis=1, initial=np.inf), points.max(axis=1, initial=-np.inf)

    def sphere(self) -> tuple[Array, float]:
        """The centre and radius of one that holds it."""
        low, high = self.extent()
        return (low + high) / 2, math.dist(low, high) / 2


NOTHING = Mesh(np.empty((0, 4, 3)), np.empty((0, 4), np.uint8))

_CUBE_CORNERS = np.array([(x, y, z) for x in (0.0, 1.0) for y in (0.0, 1.0) for z in (0.0, 1.0)])
CUBE: Array = _CUBE_CORNERS[
    [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]]
]


def multiplied(points: Array, matrix: Array) -> Array:
    """In batches, because numpy would hand a longer list to threads that cost more than they save."""
    rows, product = points.reshape(-1, 3), np.empty((points.size // 3, 3))
    for start in range(0, len(rows), BATCH):
        np.matmul(rows[start : start + BATCH], matrix, out=product[start : start + BATCH])
    return product.reshape(points.shape)


def painted(corners: ArrayLike, colour: str, finish: Finish = Finish.MATT) -> Mesh:
    faces = np.asarray(corners, dtype=np.float64).reshape(-1, 4, 3)
    return Mesh(faces, np.full((len(faces), 4), (*ImageColor.getrgb(colour), finish), np.uint8))


def joined(meshes: Iterable[Mesh]) -> Mesh:
    pieces = [NOTHING, *meshes]
    return Mesh(
        np.concatenate([piece.corners for piece in pieces]),
        np.concatenate([piece.paints for piece in pieces]),
    )


def block(low: Vector, high: Vector, colour: str, finish: Finish = Finish.MATT) -> Mesh:
    return painted(CUBE * np.subtract(high, low) + low, colour, finish)


def sheet(area: Bounds, height: float, colour: str, finish: Finish = Finish.MATT) -> Mesh:
    """A level rectangle."""
    return painted([(x, height, z) for x, z in area.corners], colour, finish)


def ribbon(one: Array, one_height: float, other: Array, other_height: float) -> Array:
    """The faces between two lines in plan, each at its own height."""
    first, second = np.insert(one, 1, one_height, axis=1), np.insert(other, 1, other_height, axis=1)
    return np.stack([first[:-1], first[1:], second[1:], second[:-1]], axis=1)


@lru_cache(maxsize=512)
def revolved(profile: Sequence[tuple[float, float]], sides: int) -> Array:
    """The faces swept by (width, height) pairs round the upright axis of the unit cube."""
    angles = np.linspace(0, 2 * math.pi, sides + 1)
    widths, heights = np.array(profile).T[:, :, None]
    across, along = 0.5 + widths / 2 * np.cos(angles), 0.5 + widths / 2 * np.sin(angles)
    rings = np.stack([across, np.broadcast_to(heights, across.shape), along], axis=-1)
    faces = np.stack([rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]], axis=2)
    return faces.reshape(-1, 4, 3)


def axes(yaw: float, pitch: float = 0.0) -> Array:
    """Rows for right, up and forward. Yaw turns to the right and pitch looks down, in degrees."""
    sin_yaw, cos_yaw = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    sin_pitch, cos_pitch = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
    return np.array(
        [
            (cos_yaw, 0.0, -sin_yaw),
            (sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch),
            (sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch),
        ]
    )
