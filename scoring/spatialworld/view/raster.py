"""Turns meshes into pixels with a depth buffer.

Faces are never cut up. Each edge, and the near plane, is a straight limit on the screen, found from corners
that have not been divided by their depth, so a face that passes behind the camera needs no special case.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from scoring.spatialworld.view.mesh import Array, Finish, Mesh, joined, multiplied
from scoring.spatialworld.view.view import Pinhole

NOBODY = -1
SKY, HAZE = (96, 156, 222), (220, 231, 240)
SUN, SKYLIGHT = np.array([0.035, 0.07, -0.03]), np.array([-0.02, 0.04, 0.04])
SAMPLES = 2  # along each side of a pixel
BAND = 16  # rows of pixels drawn at a time, so that the buffers stay in the processor's cache
INDOOR_DIMMING = 0.16


@cache
def load_kernels() -> ModuleType:
    """Only a process that draws a frame pays for numba."""
    return import_module("scoring.spatialworld.view.kernels")


@dataclass(frozen=True, slots=True)
class Raster:
    picture: Image.Image
    owners: NDArray[np.int16]
    """For each pixel, the index of the mesh that is seen there, or NOBODY."""


@dataclass(frozen=True, slots=True)
class _Faces:
    """The faces in view, in pixels. The first is the sky, and covers nothing."""

    limits: Array
    planes: Array
    rows: Array
    looks: NDArray[np.float32]

    def sampled(self, step: float) -> tuple[Array, Array, NDArray[np.int32], float]:
        """The kernel's arguments for samples that lie `step` pixels apart."""
        return self.limits, self.planes, np.ceil(self.rows / step - 0.5).astype(np.int32), step


def rasterise(camera: Pinhole, meshes: Sequence[Mesh], visibility: float | None = None) -> Raster:
    faces, kernels = _faces_in_view(camera, meshes), load_kernels()
    light = _light(camera, faces, 0.0 if visibility else INDOOR_DIMMING)
    lens = np.vstack([camera.rays(), camera.eye, HAZE, (visibility or 0, 1.3 / camera.focal_length, 0)])
    sampled = faces.sampled(1 / SAMPLES)
    picture = np.empty((camera.height, camera.width), np.uint32)
    owners = np.empty((camera.height, camera.width), np.int16)
    # One more row and column, to find the outlines along the band's own edges.
    shape = (BAND * SAMPLES + 1, camera.width * SAMPLES + 1 + kernels.LANES)
    depths, nearest = np.empty(shape, np.float32), np.empty(shape, np.int32)
    for top in range(0, camera.height, BAND):
        band = slice((camera.height - top) * SAMPLES + 1)
        kernels.rasterise(*sampled, top * SAMPLES, depths[band], nearest[band])
        kernels.shade(nearest[band], top * SAMPLES, faces.planes, faces.looks, lens, light, picture, owners)
    return Raster(Image.frombytes("RGB", (camera.width, camera.height), picture.data, "raw", "RGBX"), owners)


def _light(camera: Pinhole, faces: _Faces, dimming: float) -> NDArray[np.uint8]:
    kernels = load_kernels()
    height, width = -(-camera.height // kernels.COARSE), -(-camera.width // kernels.COARSE)
    depths, light = np.empty((height, width + kernels.LANES), np.float32), np.empty((height, width), np.uint8)
    kernels.rasterise(*faces.sampled(float(kernels.COARSE)), 0, depths, np.empty(depths.shape, np.int32))
    # Surfaces run straight on into the margin, so the picture's edge is no corner.
    with_margin = np.pad(depths[:, :width], kernels.LONGEST_PROBE, "reflect", reflect_type="odd")
    kernels.daylight(with_margin, dimming, light)
    return np.array(Image.fromarray(light).filter(ImageFilter.BoxBlur(1.5)))


def _faces_in_view(camera: Pinhole, meshes: Sequence[Mesh]) -> _Faces:
    whole, kernels = joined(meshes), load_kernels()
    owners = np.repeat(np.arange(len(meshes)), [len(mesh.corners) for mesh in meshes])
    seen, kept = np.empty(whole.corners.shape), np.empty(len(owners), np.int32)
    eye, size = np.array(camera.eye, float), np.array([camera.width, camera.height], float)
    matrix = camera.project(np.eye(3) + eye)
    count = kernels.project(np.ascontiguousarray(whole.corners), eye, matrix, size, seen, kept)
    limits, planes, rows = (np.zeros((count + 1, *shape)) for shape in ((5, 3), (3,), (2,)))
    kernels.outline(seen[:count], camera.height, limits[1:], planes[1:], rows[1:])
    looks = np.empty((count + 1, 8), np.float32)
    looks[0] = (*SKY, 0, 0, 0, 0, NOBODY)
    looks[1:, :7], looks[1:, 7] = _looks(camera, planes[1:], whole.paints[kept[:count]]), owners[kept[:count]]
    return _Faces(limits, planes, rows, looks)


def _looks(camera: Pinhole, planes: Array, paints: NDArray[np.uint8]) -> Array:
    """Each face's lit colour, its finish, and its normal on the camera's side."""
    normals = multiplied(planes, -camera.project(np.eye(3) + camera.eye).T)
    normals /= np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None] + 1e-12
    brightness = 0.9 + np.einsum("ij,j->i", normals, SUN) + np.einsum("ij,j->i", np.abs(normals), SKYLIGHT)
    brightness[paints[:, 3] == Finish.GLOWING] = 1.0
    return np.column_stack([paints[:, :3] * np.minimum(brightness, 1)[:, None], paints[:, 3], normals])
