"""Drawings as PNG, in the light palette and Pillow's own font, so that every machine draws the same."""

import io
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from scoring.drawing.palette import PALETTE
from scoring.drawing.shapes import Circle, Drawing, Group, Line, Painted, Point, Polygon, Rect, Shape, Text
from scoring.drawing.svg import DASH

OVERSAMPLING = 3  # Pillow does not smooth edges, so draw large and shrink

Matrix = NDArray[np.float64]


def to_png(drawing: Drawing) -> bytes:
    size = (round(drawing.width) * OVERSAMPLING, round(drawing.height) * OVERSAMPLING)
    image = Image.new("RGB", size, PALETTE["paper"])
    _paint(image, Group(drawing.shapes, scale=OVERSAMPLING), np.identity(3))
    output = io.BytesIO()
    image.reduce(OVERSAMPLING).save(output, "PNG")
    return output.getvalue()


def _paint(image: Image.Image, shape: Shape, matrix: Matrix) -> None:
    match shape:
        case Group():
            inner = matrix @ _placement(shape)
            for child in shape.shapes:
                _paint(image, child, inner)
        case Text():
            _paint_text(image, shape, matrix)
        case _:
            _paint_path(image, shape, _mapped(_outline(shape), matrix), _zoom(matrix))


def _outline(shape: Polygon | Line | Rect | Circle) -> Sequence[Point]:
    match shape:
        case Circle(centre, radius):
            return _arc(centre, radius, 0, 360)
        case Rect(x, y, width, height, radius):
            left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
            corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
            arcs = [_arc(corner, radius, 90 * index, 90) for index, corner in enumerate(corners)]
            return [point for arc in arcs for point in arc] if radius else corners
        case _:
            return shape.points


def _arc(centre: Point, radius: float, start: int, sweep: int) -> list[Point]:
    angles = map(math.radians, range(start, start + sweep + 1, 6))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def _paint_path(image: Image.Image, paint: Painted, points: list[Point], zoom: float) -> None:
    pen = ImageDraw.Draw(image, "RGBA")
    if paint.fill and len(points) > 2:
        pen.polygon(points, fill=(*_rgb(paint.fill), round(255 * paint.fill_opacity)))
    if not paint.stroke or not points:
        return
    path = points if isinstance(paint, Line) else [*points, points[0]]
    colour, width = _rgb(paint.stroke), max(1, round(paint.stroke_width * zoom))
    radius = (width - 1) / 2
    for segment in _dashes(path, zoom) if paint.dashed else pairwise(path):
        pen.line(segment, fill=colour, width=width)
        for end in segment:
            pen.circle(end, radius, fill=colour)


def _dashes(path: list[Point], zoom: float) -> Iterator[tuple[Point, Point]]:
    dash, period = DASH[0] * zoom, sum(DASH) * zoom
    phase = 0.0
    for start, end in pairwise(path):
        length = math.dist(start, end)
        for begin in np.arange(-phase, length, period):
            near, far = max(begin, 0), min(begin + dash, length)
            if near < far:
                yield _between(start, end, near / length), _between(start, end, far / length)
        phase = (phase + length) % period


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _paint_text(image: Image.Image, text: Text, matrix: Matrix) -> None:
    """Letter a stencil, then carry it through the matrix, so that text turns and mirrors like any shape."""
    zoom = _zoom(matrix)
    size = max(1, round(text.size * zoom))
    font, weight = _font(size), size / (26 if text.bold else 90)
    length = font.getlength(text.text)
    stencil = Image.new("L", (math.ceil(length) + 2 * size, 2 * size))
    ImageDraw.Draw(stencil).text((size, 1.36 * size), text.text, 255, font, "ls", stroke_width=weight)

    anchor = size + length * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    to_image = matrix @ _placement(Group([], at=text.at, scale=1 / zoom)) @ _shift(-anchor, -size)
    corners = np.array(_mapped(_outline(Rect(0, 0, *stencil.size)), to_image))
    left, top = map(math.floor, corners.min(axis=0))
    right, bottom = map(math.ceil, corners.max(axis=0))
    from_box = (np.linalg.inv(to_image) @ _shift(left, top))[:2].ravel().tolist()
    mask = stencil.transform(
        (right - left, bottom - top), Image.Transform.AFFINE, from_box, Image.Resampling.BILINEAR
    )
    image.paste(_rgb(text.fill), (left, top, right, bottom), mask)


def _placement(group: Group) -> Matrix:
    cos, sin = (group.scale * part(math.radians(group.turn)) for part in (math.cos, math.sin))
    flip = -1 if group.mirrored else 1
    return np.array([[cos, -sin, group.at[0]], [flip * sin, flip * cos, group.at[1]], [0, 0, 1]])


def _shift(x: float, y: float) -> Matrix:
    return _placement(Group([], at=(x, y)))


def _mapped(points: Sequence[Point], matrix: Matrix) -> list[Point]:
    (xx, xy, dx), (yx, yy, dy) = matrix[:2].tolist()
    return [(xx * x + xy * y + dx, yx * x + yy * y + dy) for x, y in points]


def _zoom(matrix: Matrix) -> float:
    return math.hypot(matrix[0, 0], matrix[1, 0])


def _rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue, *_ = ImageColor.getrgb(PALETTE.get(colour, colour))
    return red, green, blue


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
