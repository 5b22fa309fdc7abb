"""The loops over pixels, compiled by numba. Importing this module is slow, so `raster` does it on first use.

Depths are stored as 1 / depth, which is linear across a flat face; 0 is the sky.
"""

import math

import numpy as np
from numpy.typing import NDArray

from scoring.core.compiled import compiled
from scoring.spatialworld.view.mesh import Array, Finish
from scoring.spatialworld.view.view import NEAR

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]
Bytes = NDArray[np.uint8]
Colours = NDArray[np.uint32]
"""Red in the lowest byte, then green and blue."""
single = np.float32
index = np.uint64  # numba checks a signed index for being negative, which stops vector code

BOARDS, TILES = int(Finish.BOARDS), int(Finish.TILES)
BOARD_WIDTH, BOARD_LENGTH, TILE_SIDE, GRID_SIDE = single(0.16), single(1.3), single(0.5), single(5)
ZERO, ONE = single(0), single(1)
INK = 0.42  # the share of light that an outline takes away
PROBES = ((2, 0), (0, 2), (3, 3), (3, -3), (7, 2), (-2, 7), (8, -7), (7, 8))
LONGEST_PROBE = 8
LANES = 8  # samples in a vector instruction
COARSE = 4  # pixels along each side of a sample of the light


@compiled()
def project(corners: Array, eye: Array, matrix: Array, size: Array, seen: Array, kept: Indices) -> int:
    """Fill `seen` with the faces that may be in view, as `Pinhole.project` gives them. Gives their count."""
    count = 0
    for face in range(len(corners)):
        beyond = 31  # a bit for each side of the view that all corners lie outside
        for corner in range(4):
            x, y = corners[face, corner, 0] - eye[0], corners[face, corner, 1] - eye[1]
            z = corners[face, corner, 2] - eye[2]
            for axis in range(3):
                seen[count, corner, axis] = x * matrix[0, axis] + y * matrix[1, axis] + z * matrix[2, axis]
            across, down, depth = seen[count, corner, 0], seen[count, corner, 1], seen[count, corner, 2]
            before = (depth < NEAR) | (across < 0) << 1 | (down < 0) << 2
            beyond &= before | (across > depth * size[0]) << 3 | (down > depth * size[1]) << 4
        kept[count] = face
        count += beyond == 0
    return count


@compiled()
def outline(seen: Array, height: int, limits: Array, planes: Array, rows: Array) -> None:
    """For each projected face: the plane of its 1 / depth, its first and last row, and five limits.

    A limit is a side of the face or the near plane, as (a, b, c): a * column + b * row + c > 0 inside.
    """
    for face in range(len(seen)):
        first, last, offset = height + 1.0, 0.0, 0.0
        for corner in range(4):
            x, y, z = seen[face, corner, 0], seen[face, corner, 1], seen[face, corner, 2]
            after = (corner + 1) & 3
            u, v, w = seen[face, after, 0], seen[face, after, 1], seen[face, after, 2]
            for axis, term in enumerate((y * w - z * v, z * u - x * w, x * v - y * u)):
                limits[face, corner, axis] = term
                planes[face, axis] += term
                offset += term * seen[face, 0, axis]
            first, last = (0.0, height + 1.0) if z < NEAR else (min(first, y / z), max(last, y / z))
        if abs(offset) < 1e-6:  # it is seen edge on
            continue
        rows[face, 0], rows[face, 1] = max(first, 0), min(last, height + 1)
        for axis in range(3):
            planes[face, axis] /= offset
            limits[face, 4, axis] = (axis == 2) / NEAR - planes[face, axis]
            for corner in range(4):
                limits[face, corner, axis] *= math.copysign(1, offset)


@compiled()
def _edge(a: float, b: float, c: float, step: float) -> tuple[float, float, float, float]:
    """A limit as the first and the last column of samples inside it, each a slope and an offset by row."""
    a = a or 1e-30
    slope, offset = -b / a, -(b * 0.5 + c / step) / a - 0.5
    return (slope, offset, 0.0, math.inf) if a > 0 else (0.0, 0.0, slope, offset)


@compiled()
def rasterise(
    limits: Array, planes: Array, rows: Indices, step: float, top: int, depths: Floats, faces: Indices
) -> None:
    """Keep the nearest face at each sample of a band whose first row is `top`. Samples are `step` apart.

    The arrays have `LANES` spare columns, since a span is written in whole vectors.
    """
    height, width = depths.shape[0], depths.shape[1] - LANES
    depths.fill(0)
    faces.fill(0)
    starts, ends = np.empty(height), np.empty(height)
    for face in range(len(planes)):
        first = max(rows[face, 0], top)
        count = min(rows[face, 1], top + height) - first
        if count <= 0:
            continue
        for n in range(count):
            starts[n], ends[n] = 0, width
        for limit in range(5):
            edge = _edge(limits[face, limit, 0], limits[face, limit, 1], limits[face, limit, 2], step)
            for n in range(count):
                y = float(np.int32(first + n))
                starts[n] = np.maximum(starts[n], edge[0] * y + edge[1])
                ends[n] = np.minimum(ends[n], edge[2] * y + edge[3])
        across, down = planes[face, 0] * step, planes[face, 1] * step
        for n in range(count):
            if starts[n] < ends[n]:
                start, row = math.ceil(starts[n]), index(first + n - top)
                base = single(across * (start + 0.5) + down * (first + n + 0.5) + planes[face, 2])
                # Single precision and no branch, so that this becomes vector instructions.
                length = np.int32(math.ceil(ends[n]) - start)
                for k in range((length + LANES - 1) & -LANES):
                    column, along = index(start + k), np.int32(k)
                    depth = base + single(across) * single(along) if along < length else ZERO
                    before = depths[row, column]
                    nearer = np.int32(face) if depth > before else np.int32(0)
                    faces[row, column] = max(faces[row, column], nearer)  # later faces have higher numbers
                    depths[row, column] = depth if depth > before else before


@compiled()
def daylight(depths: Floats, dimming: float, light: Bytes) -> None:
    """Less light in corners and far away. A sample lies in a corner when those either side are nearer.

    `depths` has a margin of `LONGEST_PROBE` samples.
    """
    height, width = light.shape
    shadow = np.empty(width, single)
    for row in range(height):
        y = row + LONGEST_PROBE
        shadow.fill(0)
        here = depths[y, LONGEST_PROBE:]
        for across, down in PROBES:
            one, other = (
                depths[y + down, LONGEST_PROBE + across :],
                depths[y - down, LONGEST_PROBE - across :],
            )
            for column in range(width):
                hollow = (one[column] + other[column]) / (here[column] + single(1e-6)) - single(2)
                shadow[column] += max(ZERO, min(hollow * single(14), ONE, single(1.5) - hollow * single(5)))
        for column in range(width):
            light[row, column] = 255 * (1 - 0.032 * shadow[column]) * (1 - dimming / (1 + 5 * here[column]))


@compiled()
def _joint(position: single, spacing: single, blur: single) -> single:
    """How much of a pixel, `blur` metres wide, the nearest of some evenly spaced lines covers."""
    turns = position * (ONE / spacing)
    gap = abs(turns - np.floor(turns + single(0.5))) * spacing
    return single(max(ZERO, ONE - gap / blur) * max(ZERO, ONE - blur * (single(4) / spacing)))


@compiled()
def _boards(x: single, z: single, blur: single) -> single:
    """The brightness of floorboards at a place."""
    board = np.floor(x * (ONE / BOARD_WIDTH))
    along = z + board * single(0.47)
    grain = np.int32(board * single(7) + np.floor(along * (ONE / BOARD_LENGTH)) * single(3)) & 3
    joint = max(_joint(x, BOARD_WIDTH, blur), _joint(along, BOARD_LENGTH, blur))
    return single(ONE - single(0.022) * single(np.int32(grain)) - single(0.2) * joint)


@compiled()
def _squares(x: single, z: single, side: single, blur: single) -> single:
    """The brightness of tiles, or of the grid outdoors, at a place."""
    dark = np.int32(np.floor(x * (ONE / side)) + np.floor(z * (ONE / side))) & 1
    fade = max(ZERO, ONE - blur * (single(12) / side))
    joint = max(_joint(x, side, blur), _joint(z, side, blur))
    return single(ONE - single(0.045) * single(np.int32(dark)) * fade - single(0.24) * joint)


@compiled()
def _outlined(one: int, other: int, column: int, row: int, planes: Array, looks: Floats) -> bool:
    """Whether two faces meet in a crease or a step, rather than as parts of one smooth surface."""
    if one == other:
        return False
    x, y = column / 2 + 0.25, row / 2 + 0.25
    near = planes[one, 0] * x + planes[one, 1] * y + planes[one, 2]
    far = planes[other, 0] * x + planes[other, 1] * y + planes[other, 2]
    facing = looks[one, 4] * looks[other, 4] + looks[one, 5] * looks[other, 5]
    return bool(facing + looks[one, 6] * looks[other, 6] < 0.6 or abs(near - far) > 0.012 * near)


@compiled()
def _blend(faces: Indices, x: int, y: int, top: int, planes: Array, looks: Floats) -> int:
    """The colour of a pixel in which faces meet, from its two by two samples."""
    red = green = blue = ZERO
    for sample in range(4):
        across, down = x + (sample & 1), y + (sample >> 1)
        one, weight = faces[down, across], single(0.25)
        for other in (faces[down, across + 1], faces[down + 1, across]):
            if _outlined(one, other, across, top + down, planes, looks):
                weight = single(0.25 * (1 - INK))
        red, green = red + looks[one, 0] * weight, green + looks[one, 1] * weight
        blue += looks[one, 2] * weight
    return int(red) | int(green) << 8 | int(blue) << 16


@compiled()
def _light_row(light: Bytes, row: int, gains: Floats) -> None:
    """Spread the coarse light over a row of pixels."""
    height, width = light.shape
    y = min(max((row + 0.5) / COARSE - 0.5, 0), height - 1)
    upper, lower, share = light[int(y)], light[math.ceil(y)], single(y - int(y))
    before = upper[0] * (ONE - share) + lower[0] * share
    for column in range(width):
        here = upper[column] * (ONE - share) + lower[column] * share
        for k in range(COARSE):
            gains[index(COARSE * column + k)] = (
                before + (here - before) * single((k + 1) / COARSE)
            ) * single(1 / 255)
        before = here


@compiled()
def _texture(
    finish: int, plane: Array, row: int, start: int, lens: Array, gains: Floats, hazes: Floats
) -> None:
    """Put a face's pattern and haze into a run of pixels that begins at the column `start`."""
    across = single(plane[0])
    nearest = single(plane[0] * (start + 0.25) + plane[1] * (row + 0.25) + plane[2])
    ray = (
        single(lens[0, 0] * start + lens[1, 0] * row + lens[2, 0]),
        single(lens[0, 1] * start + lens[1, 1] * row + lens[2, 1]),
        single(lens[0, 2] * start + lens[1, 2] * row + lens[2, 2]),
    )
    eastward, upward, northward = single(lens[0, 0]), single(lens[0, 1]), single(lens[0, 2])
    eye_x, eye_z, visibility, pixel = (
        single(lens[3, 0]),
        single(lens[3, 2]),
        single(lens[5, 0]),
        single(lens[5, 1]),
    )
    side = TILE_SIDE if finish == TILES else GRID_SIDE
    for k in range(len(gains) if finish >= BOARDS else 0):
        n = single(np.int32(k))
        depth = ONE / (nearest + across * n)
        x, z = eye_x + depth * (ray[0] + eastward * n), eye_z + depth * (ray[2] + northward * n)
        gains[k] *= _boards(x, z, depth * pixel) if finish == BOARDS else _squares(x, z, side, depth * pixel)
    for k in range(len(hazes) if visibility else 0):
        n = single(np.int32(k))
        # The sky, which has no plane, deepens with height.
        clearness = (nearest + across * n) * visibility if nearest else single(5) * (ray[1] + upward * n)
        hazes[k] = ONE / (ONE + max(ZERO, clearness))


@compiled()
def shade(
    faces: Indices,
    top: int,
    planes: Array,
    looks: Floats,
    lens: Array,
    light: Bytes,
    picture: Colours,
    owners: NDArray[np.int16],
) -> None:
    """Colour a band of the picture from two by two samples a pixel, and note whose each pixel is.

    `looks` holds each face's colour, finish, normal and owner. `lens` holds the rays' matrix, the eye, and
    the haze's colour; its last row starts with the visibility and the width of a pixel at one metre.
    """
    width = picture.shape[1]
    gains, hazes = np.empty(width + COARSE, single), np.zeros(width, single)
    for y in range(0, faces.shape[0] - 1, 2):
        row, start = (top + y) // 2, 0
        upper, lower, colours, whose = faces[y], faces[y + 2], picture[row], owners[row]
        _light_row(light, row, gains)
        while start < width:  # a run of pixels of one face
            face, end = upper[2 * start], start
            colour = int(looks[face, 0]) | int(looks[face, 1]) << 8 | int(looks[face, 2]) << 16
            owner = np.int16(looks[face, 7])
            while end < width and upper[index(2 * end)] == face:
                x = index(2 * end)
                inside = (upper[x + index(2)] == face) & (lower[x] == face) & (lower[x + index(2)] == face)
                colours[index(end)] = colour if inside else _blend(faces, 2 * end, y, top, planes, looks)
                whose[index(end)] = owner
                end += 1
            if looks[face, 3] >= BOARDS or lens[5, 0]:
                _texture(
                    int(looks[face, 3]), planes[face], row, start, lens, gains[start:end], hazes[start:end]
                )
            start = end
        _expose(colours, gains, hazes, (single(lens[4, 0]), single(lens[4, 1]), single(lens[4, 2])))


@compiled()
def _expose(colours: Colours, gains: Floats, hazes: Floats, haze: tuple[single, single, single]) -> None:
    """Light a row's colours, and mix them with the haze's."""
    for column in range(len(colours)):
        colour, share = np.int32(colours[column]), hazes[column]
        gain = gains[column] * (ONE - share)
        red = np.int32(single(np.int32(colour & 255)) * gain + haze[0] * share)
        green = np.int32(single(np.int32(colour >> 8 & 255)) * gain + haze[1] * share)
        blue = np.int32(single(np.int32(colour >> 16)) * gain + haze[2] * share)
        colours[column] = red | green << 8 | blue << 16
