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
from scoring.spatialworld.view.view import NEAR, Pinhole

NOBODY = -1
SKY, HAZE = (96, 156, 222), (220, 231, 240)
SUN, SKYLIGHT = np.array([0.035, 0.07, -0.03]), np.array([-0.02, 0.04, 0.04])
SAMPLES = 2  # along each side of a pixel
BAND = 16  # rows of pixels drawn at a time, so that the buffers stay in the processor's cache
COARSE = 4  # pixels along each side of a sample of the light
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
    owners: NDArray[np.int16]

    def sampled(self, step: float) -> tuple[Array, Array, NDArray[np.int32]]:
        """The limits, planes and rows for samples that lie `step` pixels apart."""
        change = np.array([(step, 0, step / 2), (0, step, step / 2), (0, 0, 1)])
        rows = np.ceil(self.rows / step - 0.5).astype(np.int32)
        return multiplied(self.limits, change), multiplied(self.planes, change), rows


def rasterise(camera: Pinhole, meshes: Sequence[Mesh], visibility: float | None = None) -> Raster:
    faces = _faces_in_view(camera, meshes)
    light = _light(camera, faces, 0.0 if visibility else INDOOR_DIMMING)
    lens = np.vstack([camera.rays(), camera.eye, HAZE, (visibility or 0, 1.3 / camera.focal_length, 0)])
    limits, planes, rows = faces.sampled(1 / SAMPLES)
    picture = np.empty((camera.height, camera.width, 3), np.uint8)
    owners = np.empty((camera.height, camera.width), np.int16)
    for top in range(0, camera.height, BAND):
        # One more row and column, to find the outlines along the band's own edges.
        shape = (min(BAND, camera.height - top) * SAMPLES + 1, camera.width * SAMPLES + 1)
        depths, nearest = np.zeros(shape, np.float32), np.zeros(shape, np.int32)
        load_kernels().rasterise(limits, planes, rows, top * SAMPLES, depths, nearest)
        load_kernels().shade(nearest, top * SAMPLES, planes, faces.looks, lens, light, picture)
        owners[top : top + BAND] = faces.owners.take(nearest[:-1:SAMPLES, :-1:SAMPLES])
    return Raster(Image.fromarray(picture), owners)


def _light(camera: Pinhole, faces: _Faces, dimming: float) -> NDArray[np.uint8]:
    shape = (-(-camera.height // COARSE), -(-camera.width // COARSE))
    depths, light = np.zeros(shape, np.float32), np.empty(shape, np.uint8)
    load_kernels().rasterise(*faces.sampled(COARSE), 0, depths, np.zeros(shape, np.int32))
    load_kernels().daylight(depths, dimming, light)
    soft = Image.fromarray(light).filter(ImageFilter.BoxBlur(1.5))
    return np.asarray(soft.resize((camera.width, camera.height), Image.Resampling.BILINEAR))


def _faces_in_view(camera: Pinhole, meshes: Sequence[Mesh]) -> _Faces:
    whole = joined(meshes)
    owners = np.repeat(np.arange(len(meshes), dtype=np.int16), [len(mesh.corners) for mesh in meshes])
    # Corner first, then face: numpy is far quicker along the long axis.
    corners = camera.project(whole.corners.transpose(1, 0, 2).reshape(-1, 3)).reshape(4, -1, 3)
    kept = np.flatnonzero(~_out_of_view(camera, corners))
    corners = corners[:, kept]
    edges = np.cross(corners, np.roll(corners, -1, axis=0))
    normals = edges.sum(axis=0)
    offsets = np.einsum("ij,ij->i", normals, corners[0])
    edge_on = np.abs(offsets) < 1e-6
    offsets[edge_on] = 1.0
    planes = normals / offsets[:, None]
    limits = np.concatenate([edges * np.sign(offsets)[:, None], [(0, 0, 1 / NEAR) - planes]])
    rows = _rows(camera, corners) * ~edge_on[:, None]
    return _Faces(
        _after(0, limits.transpose(1, 0, 2)),
        _after(0, planes),
        _after(0, rows),
        _after((*SKY, 0, 0, 0, 0), _looks(camera, planes, whole.paints[kept])).astype(np.float32),
        _after(NOBODY, owners[kept]).astype(np.int16),
    )


def _after(sky: float | tuple[float, ...], faces: NDArray[np.number]) -> Array:
    table = np.empty((len(faces) + 1, *faces.shape[1:]))
    table[0], table[1:] = sky, faces
    return table


def _out_of_view(camera: Pinhole, corners: Array) -> NDArray[np.bool_]:
    across, down, depth = corners.transpose(2, 0, 1)
    beyond = [depth < NEAR, across < 0, down < 0, across > depth * camera.width, down > depth * camera.height]
    return np.asarray(np.all(beyond, axis=1).any(axis=0))


def _rows(camera: Pinhole, corners: Array) -> Array:
    """The first and last row that each face may cover."""
    down, depth = corners[..., 1], corners[..., 2]
    rows = np.clip(down / np.maximum(depth, NEAR), 0, camera.height + 1)
    spans = np.column_stack([rows.min(axis=0), rows.max(axis=0)])
    spans[depth.min(axis=0) < NEAR] = (0, camera.height + 1)
    return spans


def _looks(camera: Pinhole, planes: Array, paints: NDArray[np.uint8]) -> Array:
    """Each face's lit colour, its finish, and its normal on the camera's side."""
    normals = multiplied(planes, -camera.project(np.eye(3) + camera.eye).T)
    normals /= np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None] + 1e-12
    brightness = 0.9 + (normals * SUN + np.abs(normals) * SKYLIGHT).sum(axis=1)
    brightness[paints[:, 3] == Finish.GLOWING] = 1.0
    return np.column_stack([paints[:, :3] * np.minimum(brightness, 1)[:, None], paints[:, 3], normals])
