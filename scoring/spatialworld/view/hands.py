"""What a body holds, at the bottom of its own view."""

from collections.abc import Sequence

import numpy as np

from scoring.spatialworld.view.mesh import Mesh, axes, joined
from scoring.spatialworld.view.shapes.build import build
from scoring.spatialworld.view.shapes.parts import Fit
from scoring.spatialworld.view.view import Pinhole

# A miniature this near the eye looks life-size, and never sinks into a wall or a table.
DEPTH = 0.1
SIDEWAYS, DOWN = 0.5, 0.47  # as shares of the depth
LARGEST, SMALLEST = 0.3, 0.17
TILT = 12


def in_hand(camera: Pinhole, upright: Sequence[Mesh], right: bool) -> list[Mesh]:
    """An open hand, and then on it some meshes that stood on the origin, all in the world's frame."""
    side = 1 if right else -1
    extent = float(np.ptp(joined(upright).corners.reshape(-1, 3), axis=0).max())
    scale = min(max(extent * 1.3, SMALLEST), LARGEST) / extent
    hand = build("hand", Fit((0.19, 0.05, 0.22))).placed((0, -0.045, -0.02), np.diag([side, 1.0, 1.0]))
    meshes = [hand, *(mesh.placed(0, axes(180 + side * 55) * scale) for mesh in upright)]
    before_the_eye = (mesh.placed((side * SIDEWAYS, -DOWN, 1), axes(side * 12, -TILT)) for mesh in meshes)
    return [mesh.placed(camera.eye, axes(camera.yaw, camera.pitch) * DEPTH) for mesh in before_the_eye]
