"""Drawings as PNG, several times faster than `png`, for a picture that is drawn anew at every step.

The image has a palette, so a drawing may have 256 colours and no translucency or groups. Only text is smooth.
"""

import io
import math
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw, ImageFont

from scoring.drawing.palette import PALETTE
from scoring.drawing.shapes import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text
from scoring.drawing.svg import DASH

TEXT_SHADES = 3

Colour = tuple[int, ...]


def to_indexed_png(drawing: Drawing) -> bytes:
    canvas = _Canvas(round(drawing.width), round(drawing.height))
    for shape in drawing.shapes:
        canvas.paint(shape)
    canvas.image.putpalette([channel for colour in canvas.inks for channel in colour])
    output = io.BytesIO()
    canvas.image.save(output, "PNG", compress_level=2, bits=8)
    return output.getvalue()


class _Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("L", (width, height))
        self.inks = {_rgb("paper"): 0}
        self._pen = ImageDraw.Draw(self.image)

    def paint(self, shape: Shape) -> None:
        if isinstance(shape, Text):
            return self._write(shape)
        assert isinstance(shape, Polygon | Line | Rect | Circle), "groups are not drawn"
        fill, stroke = (self._ink(_rgb(name)) if name else None for name in (shape.fill, shape.stroke))
        width = max(1, round(shape.stroke_width))
        match shape:
            case Rect(x, y, across, down):
                self._pen.rectangle((x, y, x + across - 1, y + down - 1), fill, stroke, width)
            case Circle(centre, radius):
                self._pen.circle(centre, radius, fill, stroke, width)
            case Polygon(points):
                if fill is not None:
                    self._pen.polygon(points, fill)
                if stroke is not None:
                    self._pen.line([*points, points[0]], stroke, width)
            case Line(points):
                for part in _dashes(*points) if shape.dashed else [points]:
                    self._pen.line(part, stroke, width)
        return None

    def _ink(self, colour: Colour) -> int:
        return self.inks.setdefault(colour, len(self.inks))

    def _write(self, text: Text) -> None:
        """The letters' edges are blended with the colour that lies under the text's anchor."""
        x, y = map(round, text.at)
        place = min(max(x, 0), self.image.width - 1), min(max(y, 0), self.image.height - 1)
        under = self.image.getpixel(place)
        assert isinstance(under, int)
        pairs = list(zip(list(self.inks)[under], _rgb(text.fill), strict=True))
        stencils = _stencils(text.text, round(text.size), text.bold)
        width, height = stencils[0].size
        corner = x - {"start": 0, "middle": width // 2, "end": width}[text.anchor], y - height // 2
        for shade, stencil in enumerate(stencils, 1):
            colour = tuple(back + (front - back) * shade // TEXT_SHADES for back, front in pairs)
            self.image.paste(self._ink(colour), corner, stencil)


@lru_cache(maxsize=1024)
def _stencils(text: str, size: int, bold: bool) -> list[Image.Image]:
    """For each shade, faintest first, the pixels that the letters cover at least so much."""
    glyphs = [_glyph(letter, size, bold) for letter in text]
    cover, left = Image.new("L", (sum(advance for _, advance in glyphs) + 2, 2 * size)), 0
    for glyph, advance in glyphs:
        cover.paste(255, (left, 0), glyph)
        left += advance
    return [cover.point(table, "1") for table in _THRESHOLDS]


_THRESHOLDS = [
    [255 * (value > 255 * (shade + 0.5) / TEXT_SHADES) for value in range(256)]
    for shade in range(TEXT_SHADES)
]


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: int, bold: bool) -> tuple[Image.Image, int]:
    """A letter and its advance. Setting a whole line afresh would cost more than the rest of a picture."""
    font, glyph = _font(size), Image.new("L", (2 * size, 2 * size))
    weight = size / 40 if bold else 0
    ImageDraw.Draw(glyph).text((1, 1.36 * size), letter, 255, font, "ls", stroke_width=weight)
    return glyph, round(font.getlength(letter) + 2 * weight)


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=1024)
def _rgb(colour: str) -> Colour:
    return ImageColor.getrgb(PALETTE.get(colour, colour))[:3]


def _dashes(*points: Point) -> list[list[Point]]:
    dashes = []
    for (x, y), end in pairwise(points):
        length = math.dist((x, y), end)
        for begin in range(0, math.ceil(length), sum(DASH)):
            shares = (begin / length, min(1, (begin + DASH[0]) / length))
            dashes.append([(x + (end[0] - x) * share, y + (end[1] - y) * share) for share in shares])
    return dashes
