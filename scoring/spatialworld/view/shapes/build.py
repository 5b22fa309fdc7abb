"""From parts to a mesh, in metres, that stands on the origin and faces +z."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from scoring.spatialworld.view.mesh import CUBE, Array, Finish, Mesh, joined, painted, revolved
from scoring.spatialworld.view.shapes.catalogue import shape_of
from scoring.spatialworld.view.shapes.parts import WHITE, Fit, Part, Span

Hole: TypeAlias = tuple[Span, Span, Span]
"""In the same fractions as a part."""

MUD, CRUST = (104, 78, 44), (110, 58, 20)
SLIVER = 0.004
_AXIS_ORDER = {"x": [1, 0, 2], "y": [0, 1, 2], "z": [0, 2, 1]}
_CRACK_TIPS = ((0.04, 0.2), (0.3, 0.96), (0.8, 0.94), (0.96, 0.45), (0.62, 0.04), (0.1, 0.66))


@lru_cache(maxsize=4096)
def build(kind: str, fit: Fit, holes: tuple[Hole, ...] = ()) -> Mesh:
    """Holes are cut from the boxes of the shape, to leave room for a sink, a drawer or a walker."""
    recipe = shape_of(kind).parts
    parts = list(recipe(fit) if callable(recipe) else recipe)
    for hole in holes:
        parts = [piece for part in parts for piece in _without(part, hole)]
    sides = 20 if max(fit.size) > 0.18 else 14
    unit = joined(painted(_faces(part, sides), part.colour, part.finish) for part in parts)
    return _worn(Mesh((unit.corners - (0.5, 0, 0.5)) * fit.size, unit.paints), fit.states)


def _faces(part: Part, sides: int) -> Array:
    faces = revolved(part.profile, sides)[..., _AXIS_ORDER[part.axis]] if part.profile else CUBE
    (west, east), (bottom, top), (south, north) = part.x, part.y, part.z
    return faces * (east - west, top - bottom, north - south) + (west, bottom, south)


def _without(part: Part, hole: Hole) -> Iterator[Part]:
    spans = [part.x, part.y, part.z]
    if part.profile or any(a >= d or c >= b for (a, b), (c, d) in zip(spans, hole, strict=True)):
        yield part
        return
    for axis, (start, end) in enumerate(hole):
        low, high = spans[axis]
        for rest in ((low, start), (end, high)):
            if rest[1] - rest[0] > SLIVER:
                x, y, z = (rest if other == axis else span for other, span in enumerate(spans))
                yield part._replace(x=x, y=y, z=z)
        spans[axis] = max(low, start), min(high, end)


def _worn(mesh: Mesh, states: frozenset[str]) -> Mesh:
    if "cooked" in states:
        mesh = _tinted(mesh, CRUST, [0.55])
    if "dirty" in states:
        mesh = _tinted(mesh, MUD, [0.3, 0.3, 0.75, 0.65, 0.3, 0.3, 0.7])
    if "broken" in states:
        mesh = joined([_tinted(mesh, (40, 40, 48), [0.35]), _cracks(mesh)])
    return mesh


def _tinted(mesh: Mesh, colour: tuple[int, int, int], strengths: Sequence[float]) -> Mesh:
    """The faces take the strengths in turn."""
    share = np.resize(strengths, len(mesh.paints))[:, None]
    paints = mesh.paints.copy()
    paints[:, :3] = paints[:, :3] * (1 - share) + share * colour
    return Mesh(mesh.corners, paints)


def _cracks(mesh: Mesh) -> Mesh:
    """A star on both sides of each of the largest faces."""
    origins = mesh.corners[:, 0]
    along, across = mesh.corners[:, 1] - origins, mesh.corners[:, 3] - origins
    normals = np.cross(along, across)
    areas = np.linalg.norm(normals, axis=1)
    star = np.array([[(0.46, 0.48), (0.51, 0.54), tip, tip] for tip in _CRACK_TIPS])
    cracks = [
        origins[face] + star @ [along[face], across[face]] + normals[face] * lift / (areas[face] + 1e-12)
        for face in np.argsort(-areas, kind="stable")[:6]
        for lift in (-0.003, 0.003)
    ]
    return painted(cracks, WHITE, Finish.GLOWING)
