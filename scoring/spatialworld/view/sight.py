"""What the walls hide. In a large house that is most of it, and none of that has to be drawn."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scoring.spatialworld.view.mesh import Array
from scoring.spatialworld.world.plan import Point, Segment

RAYS = 360
_BEARINGS = (np.arange(RAYS) + 0.37) * 2 * math.pi / RAYS  # off the axes, along which walls and joints lie
_EAST, _NORTH = np.sin(_BEARINGS), np.cos(_BEARINGS)


class Sight:
    """How far one can see in each direction on the floor plan."""

    def __init__(self, eye: Point, walls: Sequence[Segment]) -> None:
        self._eye = eye
        (x1, z1), (x2, z2) = (np.reshape(walls, (-1, 2, 2)) - eye).transpose(1, 2, 0)[..., None]
        first, second = x1 * _NORTH - z1 * _EAST, x2 * _NORTH - z2 * _EAST
        with np.errstate(divide="ignore", invalid="ignore"):
            distances = (x1 * z2 - x2 * z1) / (first - second)
        hits = (first * second <= 0) & (distances > 0)
        self._ranges = np.min(distances, axis=0, where=hits, initial=np.inf)

    def may_see(self, centres: Array, radii: Array) -> NDArray[np.bool_]:
        """False for each sphere that no ray reaches."""
        x, z = (centres[:, ::2] - self._eye).T[..., None]
        along, aside = x * _EAST + z * _NORTH, x * _NORTH - z * _EAST
        reach = radii[:, None] + np.hypot(x, z) * 2 * math.pi / RAYS
        return np.asarray(
            ((np.abs(aside) < reach) & (along > -reach) & (along - reach < self._ranges)).any(axis=1)
        )
