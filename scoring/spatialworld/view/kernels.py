"""The loops over pixels, compiled by numba. Importing this module is slow, so `raster` does it on first use.

Depths are stored as 1 / depth, which is linear across a flat face; 0 is the sky.
"""

import math

import numpy as np
from numpy.typing import NDArray

from scoring.core.compiled import compiled
from scoring.spatialworld.view.mesh import Array, Finish

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]
Bytes = NDArray[np.uint8]

BOARDS, TILES, GRID = int(Finish.BOARDS), int(Finish.TILES), int(Finish.GRID)
BOARD_WIDTH, BOARD_LENGTH, TILE_SIDE, GRID_SIDE = 0.16, 1.3, 0.5, 5.0
INK = 0.42  # the share of light that an outline takes away
PROBES = ((2, 0), (0, 2), (3, 3), (3, -3), (7, 2), (-2, 7), (8, -7), (7, 8))


@compiled()
def rasterise(limits: Array, planes: Array, rows: Indices, top: int, depths: Floats, faces: Indices) -> None:
    """Keep the nearest face at each sample of a band whose first row is `top`.

    A face covers the samples at which each of its limits, a * column + b * row + c, is positive.
    """
    height, width = depths.shape
    for face in range(len(planes)):
        for row in range(max(rows[face, 0], top), min(rows[face, 1], top + height)):
            start, end = 0.0, float(width)
            for limit in range(limits.shape[1]):
                slope, rest = limits[face, limit, 0], limits[face, limit, 1] * row + limits[face, limit, 2]
                if slope > 0:
                    start = max(start, -rest / slope)
                elif slope < 0:
                    end = min(end, -rest / slope)
                elif rest < 0:
                    end = 0.0
            if start < end:
                first, last = math.ceil(start), math.ceil(end)
                base = planes[face, 0] * first + planes[face, 1] * row + planes[face, 2]
                band_row = row - top
                _fill(depths[band_row, first:last], faces[band_row, first:last], face, base, planes[face, 0])


@compiled()
def _fill(depths: Floats, faces: Indices, face: int, base: float, slope: float) -> None:
    # Single precision and no branch, so that this becomes vector instructions.
    start, step, index = np.float32(base), np.float32(slope), np.int32(face)
    for column in range(len(depths)):
        depth, before = start + step * np.float32(np.int32(column)), depths[column]
        faces[column] = index if depth > before else faces[column]
        depths[column] = depth if depth > before else before


@compiled()
def daylight(depths: Floats, dimming: float, light: Bytes) -> None:
    """Less light in corners and far away. A sample lies in a corner when those either side are nearer."""
    height, width = depths.shape
    for row in range(height):
        for column in range(width):
            here, shadow = depths[row, column], 0.0
            depth = 1 / (here + 1e-6)
            room_across, room_down = min(column, width - 1 - column), min(row, height - 1 - row)
            for probe_across, probe_down in PROBES:
                across = max(-room_across, min(probe_across, room_across))
                down = max(-room_down, min(probe_down, room_down))
                hollow = (
                    depths[row + down, column + across] + depths[row - down, column - across]
                ) * depth - 2
                shadow += max(0.0, min(hollow * 14, 1.0, 1.5 - hollow * 5))
            light[row, column] = 255 * (1 - 0.032 * shadow) * (1 - dimming / (1 + 5 * here))


@compiled()
def _joint(position: float, spacing: float, blur: float) -> float:
    """How much of a pixel, `blur` metres wide, the nearest of some evenly spaced lines covers."""
    turns = position * (1 / spacing)
    gap = abs(turns - np.floor(turns + 0.5)) * spacing
    return max(0.0, 1 - gap / blur) * max(0.0, 1 - blur * (4 / spacing))


@compiled()
def _pattern(finish: int, x: float, z: float, blur: float) -> float:
    """The brightness of a patterned floor at a place."""
    if finish == BOARDS:
        board = math.floor(x * (1 / BOARD_WIDTH))
        along = z + board * 0.47
        grain = (board * 7 + math.floor(along * (1 / BOARD_LENGTH)) * 3) & 3
        joint = max(_joint(x, BOARD_WIDTH, blur), _joint(along, BOARD_LENGTH, blur))
        return 1 - 0.022 * grain - 0.2 * joint
    side = TILE_SIDE if finish == TILES else GRID_SIDE
    dark = (math.floor(x / side) + math.floor(z / side)) & 1
    fade = max(0.0, 1 - 12 * blur / side)
    return 1 - 0.045 * dark * fade - 0.24 * max(_joint(x, side, blur), _joint(z, side, blur))


@compiled()
def _outlined(one: int, other: int, column: int, row: int, planes: Array, looks: Floats) -> bool:
    """Whether two faces meet in a crease or a step, rather than as parts of one smooth surface."""
    if one == other:
        return False
    near = planes[one, 0] * column + planes[one, 1] * row + planes[one, 2]
    far = planes[other, 0] * column + planes[other, 1] * row + planes[other, 2]
    facing = looks[one, 4] * looks[other, 4] + looks[one, 5] * looks[other, 5]
    return bool(facing + looks[one, 6] * looks[other, 6] < 0.6 or abs(near - far) > 0.012 * near)


@compiled()
def shade(
    faces: Indices, top: int, planes: Array, looks: Floats, lens: Array, light: Bytes, picture: Bytes
) -> None:
    """Colour a band of the picture from two by two samples a pixel.

    `looks` holds each face's colour, finish and normal. `lens` holds the rays' matrix, the eye, and then the
    haze's colour; its last row starts with the visibility and the width of a pixel at one metre.
    """
    for band_row in range(faces.shape[0] // 2):
        row, y = top // 2 + band_row, 2 * band_row
        for column in range(picture.shape[1]):
            x = 2 * column
            face = faces[y, x]
            red, green, blue = looks[face, 0], looks[face, 1], looks[face, 2]
            if face != faces[y, x + 2] or face != faces[y + 2, x] or face != faces[y + 2, x + 2]:
                red = green = blue = np.float32(0)
                for sample in range(4):
                    across, down = x + (sample & 1), y + (sample >> 1)
                    one, weight = faces[down, across], np.float32(0.25)
                    for other in (faces[down, across + 1], faces[down + 1, across]):
                        if _outlined(one, other, across, top + down, planes, looks):
                            weight = np.float32(0.25 * (1 - INK))
                    red += looks[one, 0] * weight
                    green += looks[one, 1] * weight
                    blue += looks[one, 2] * weight
            gain, haze = light[row, column] * (1 / 255), 0.0
            if looks[face, 3] >= BOARDS or lens[5, 0]:
                nearness = planes[face, 0] * x + planes[face, 1] * (top + y) + planes[face, 2]
                haze = 1 / (1 + nearness * lens[5, 0]) if lens[5, 0] else 0.0
                if looks[face, 3] >= BOARDS:
                    depth = 1 / nearness
                    east = lens[3, 0] + depth * (lens[0, 0] * column + lens[1, 0] * row + lens[2, 0])
                    north = lens[3, 2] + depth * (lens[0, 2] * column + lens[1, 2] * row + lens[2, 2])
                    gain *= _pattern(int(looks[face, 3]), east, north, depth * lens[5, 1])
                if face == 0:  # the sky deepens with height
                    haze = 1 / (1 + 5 * max(0.0, lens[0, 1] * column + lens[1, 1] * row + lens[2, 1]))
                gain *= 1 - haze
            picture[row, column, 0] = red * gain + lens[4, 0] * haze
            picture[row, column, 1] = green * gain + lens[4, 1] * haze
            picture[row, column, 2] = blue * gain + lens[4, 2] * haze
