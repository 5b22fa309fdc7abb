"""A view, in terms that belong to no platform: a camera, solids, and what to write on the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scoring.spatialworld.view.frame import Rectangle
from scoring.spatialworld.view.mesh import Array, Mesh, axes, multiplied
from scoring.spatialworld.world.camera import Camera
from scoring.spatialworld.world.things import Vector

NEAR = 0.04  # metres: nothing nearer is drawn


@dataclass(frozen=True, slots=True)
class Pinhole:
    """A camera as a projection onto pixels."""

    eye: Vector
    yaw: float
    pitch: float
    """Degrees below the horizon."""
    width: int
    height: int
    focal_length: float
    """In pixels."""
    shift: tuple[float, float] = (0.0, 0.0)
    """From the middle of the picture to the pixel that lies straight ahead."""

    @classmethod
    def of(cls, camera: Camera) -> "Pinhole":
        focal_length = camera.height / 2 / math.tan(math.radians(camera.field / 2))
        return cls(camera.position, camera.yaw, camera.pitch, camera.width, camera.height, focal_length)

    def project(self, points: ArrayLike) -> Array:
        """Column × depth, row × depth, and depth: a form that also holds for points behind the camera."""
        right, up, forward = axes(self.yaw, self.pitch)
        column = right * self.focal_length + forward * (self.width / 2 + self.shift[0])
        row = forward * (self.height / 2 + self.shift[1]) - up * self.focal_length
        return multiplied(np.subtract(points, self.eye), np.column_stack([column, row, forward]))

    def may_see(self, centres: Array, radii: Array) -> NDArray[np.bool_]:
        """False for each sphere that lies wholly to one side of the picture."""
        right, up, depth = axes(self.yaw, self.pitch) @ (centres - self.eye).T
        seen = np.ones(len(centres), bool)
        for offset, pixels in ((right, self.width), (up, self.height)):
            angle = math.atan(pixels / 2 / self.focal_length)
            seen &= np.abs(offset) * math.cos(angle) - depth * math.sin(angle) < radii
        return seen

    def rays(self) -> Array:
        """The matrix that takes (column, row, 1) to the step in the world for each metre of depth."""
        return np.linalg.inv(self.project(np.eye(3) + self.eye)).astype(np.float64)

    def cropped(self, window: Rectangle) -> "Pinhole":
        left, top, right, bottom = window
        shift = (self.width - left - right) / 2, (self.height - top - bottom) / 2
        return replace(self, width=right - left, height=bottom - top, shift=shift)


@dataclass(frozen=True, slots=True)
class Label:
    id: str
    name: str
    note: str = ""
    """The object's states, in words."""
    clickable: bool = True
    priority: int | None = 0
    """Only a few labels are written, the lowest numbers first. None is never written."""

    @property
    def text(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name


@dataclass(frozen=True, slots=True)
class Solid:
    mesh: Mesh
    label: Label | None = None
    shows_through: bool = False
    """Whether to draw it faintly over whatever hides it."""


@dataclass(frozen=True, slots=True)
class Marker:
    """A place to head for."""

    position: Vector
    text: str


@dataclass(frozen=True, slots=True)
class View:
    camera: Pinhole
    solids: Sequence[Solid]
    visibility: float | None = None
    """Outdoors, the distance at which haze has taken half of a colour. None indoors."""
    caption: str = ""
    marker: Marker | None = None
    inset: bytes | None = None
    """A picture of the goal."""
