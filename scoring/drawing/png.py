"""Drawings as PNG, in the light palette and Pillow's own font, so that every machine draws the same."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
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


class _Pen(ImageDraw.ImageDraw):
    """Paints opaquely, which is several times quicker than blending."""

    def __init__(self, image: Image.Image) -> None:
        super().__init__(image)
        self._blending = ImageDraw.Draw(image, "RGBA")

    def filling(self, paint: Painted) -> ImageDraw.ImageDraw:
        return self if paint.fill_opacity >= 1 else self._blending


def to_png(drawing: Drawing) -> bytes:
    size = (round(drawing.width) * OVERSAMPLING, round(drawing.height) * OVERSAMPLING)
    image = Image.new("RGB", size, PALETTE["paper"])
    _paint(_Pen(image), Group(drawing.shapes, scale=OVERSAMPLING), np.identity(3))
    output = io.BytesIO()
    image.reduce(OVERSAMPLING).save(output, "PNG", compress_level=3)  # twice as quick as Pillow's usual 6
    return output.getvalue()


def _paint(pen: _Pen, shape: Shape, matrix: Matrix) -> None:
    match shape:
        case Group():
            inner = matrix @ _placement(shape)
            for child in shape.shapes:
                _paint(pen, child, inner)
        case Text():
            _paint_text(pen, shape, matrix)
        case Circle(dashed=False):
            _paint_circle(pen, shape, _mapped([shape.centre], matrix)[0], _zoom(matrix))
        case _:
            _paint_path(pen, shape, _mapped(_outline(shape), matrix), _zoom(matrix))


def _outline(shape: Polygon | Line | Rect | Circle) -> Sequence[Point]:
    match shape:
        case Circle(centre, radius):
            return _arc(centre, radius, 0, 360)
        case Rect(x, y, width, height, radius):
            left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
            corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
            arcs = (_arc(corner, radius, 90 * index, 90) for index, corner in enumerate(corners))
            return [point for arc in arcs for point in arc] if radius else corners
        case _:
            return shape.points


def _arc(centre: Point, radius: float, start: int, sweep: int) -> list[Point]:
    angles = map(math.radians, range(start, start + sweep + 1, 6))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def _paint_circle(pen: _Pen, circle: Circle, centre: Point, zoom: float) -> None:
    radius = abs(circle.radius) * zoom
    if circle.fill:
        pen.filling(circle).circle(centre, radius, fill=_fill(circle.fill, circle.fill_opacity))
    if circle.stroke:
        width = _stroke_pixels(circle, zoom)
        pen.circle(centre, radius + (width - 1) / 2, outline=_rgb(circle.stroke), width=width)


def _paint_path(pen: _Pen, paint: Painted, points: list[Point], zoom: float) -> None:
    if paint.fill and len(points) > 2:
        pen.filling(paint).polygon(points, fill=_fill(paint.fill, paint.fill_opacity))
    if not paint.stroke or not points:
        return
    path = points if isinstance(paint, Line) else [*points, points[0]]
    colour, width = _rgb(paint.stroke), _stroke_pixels(paint, zoom)
    for stretch in _dashes(path, zoom) if paint.dashed else [path]:
        pen.line(stretch, fill=colour, width=width)
        if width > OVERSAMPLING:  # on a thinner line, round ends and joins cannot be seen
            for point in stretch:
                pen.circle(point, (width - 1) / 2, fill=colour)


def _stroke_pixels(paint: Painted, zoom: float) -> int:
    return max(1, round(paint.stroke_width * zoom))


def _dashes(path: list[Point], zoom: float) -> Iterator[tuple[Point, Point]]:
    dash, period = DASH[0] * zoom, sum(DASH) * zoom
    phase = 0.0
    for start, end in pairwise(path):
        length = math.dist(start, end)
        for begin in np.arange(-phase, length, period).tolist():
            near, far = max(begin, 0), min(begin + dash, length)
            if near < far:
                yield _between(start, end, near / length), _between(start, end, far / length)
        phase = (phase + length) % period


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _paint_text(pen: _Pen, text: Text, matrix: Matrix) -> None:
    [(x, y)] = _mapped([text.at], matrix)
    mask, left, top = _lettering(replace(text, at=(0, 0)), *matrix[:2, :2].round(6).ravel().tolist())
    pen.bitmap((round(x) + left, round(y) + top), mask, _rgb(text.fill))


@lru_cache(maxsize=512)
def _lettering(text: Text, xx: float, xy: float, yx: float, yy: float) -> tuple[Image.Image, int, int]:
    """The mask of a text at the origin, with its left and top. It turns and mirrors like any shape."""
    matrix = np.array([[xx, xy, 0], [yx, yy, 0], [0, 0, 1]])
    zoom = _zoom(matrix)
    size = max(1, round(text.size * zoom))
    font, weight = _font(size), size / (26 if text.bold else 90)
    length = font.getlength(text.text)
    stencil = Image.new("L", (math.ceil(length) + 2 * size, 2 * size))
    ImageDraw.Draw(stencil).text((size, 1.36 * size), text.text, 255, font, "ls", stroke_width=weight)

    anchor = size + length * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    to_image = matrix @ _placement(Group([], scale=1 / zoom)) @ _shift(-anchor, -size)
    x0, y0, x1, y1 = stencil.getbbox() or (0, 0, 1, 1)
    corners = np.array(_mapped([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], to_image))
    left, top = map(math.floor, corners.min(axis=0))
    right, bottom = map(math.ceil, corners.max(axis=0))
    from_box = (np.linalg.inv(to_image) @ _shift(left, top))[:2].ravel().tolist()
    mask = stencil.transform(
        (right - left, bottom - top), Image.Transform.AFFINE, from_box, Image.Resampling.BILINEAR
    )
    return mask, left, top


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


def _fill(colour: str, opacity: float) -> tuple[int, int, int, int]:
    return *_rgb(colour), round(255 * opacity)


@lru_cache(maxsize=256)
def _rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue, *_ = ImageColor.getrgb(PALETTE.get(colour, colour))
    return red, green, blue


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
