"""What charts share: an axis of rates, their widths, and their files."""

import re
from collections.abc import Iterator
from typing import Protocol

from scoring.drawing.png import to_png
from scoring.drawing.shapes import Drawing, Group, Line, Shape, Text
from scoring.drawing.svg import to_svg

PAGE_WIDTH, FILE_WIDTH, PHONE_WIDTH = 1080, 760, 310
PNG_SCALE = 2  # sharp in print and on slides
LETTER_WIDTH = 6.8
"""Roughly, at a size of 12."""
CONTENT_TYPES = {"svg": "image/svg+xml", "png": "image/png"}

_PAGE_COLOUR = re.compile(r'="var\(--paint-\w+,(#\w+)\)"')


class Chart(Protocol):
    def drawing(self, width: int) -> Drawing:
        """It may be wider than asked, if it has too much to show."""


def rate_axis(left: float, right: float, top: float, bottom: float, end: float) -> Iterator[Shape]:
    """Level rules, with their labels, for rates from 0 at the bottom to `end` at the top."""
    for step in range(6):
        y = bottom - (bottom - top) * step / 5
        yield Line([(left, y), (right, y)], stroke="grid")
        yield Text((left - 8, y), f"{end * step / 5:.0%}", size=12, fill="muted", anchor="end")


def shortened(name: str, width: float) -> str:
    """A name that fits in a width, at a size of 12."""
    room = int(width / LETTER_WIDTH)
    return name if len(name) <= room else f"{name[: room - 3]}..."


def as_file(drawing: Drawing, kind: str) -> bytes:
    """SVG or PNG. The SVG has plain colours, since editors and LaTeX's converters know no CSS variables."""
    if kind == "svg":
        return _PAGE_COLOUR.sub(r'="\1"', to_svg(drawing, sized=True)).encode()
    shapes = [Group(drawing.shapes, scale=PNG_SCALE)]
    return to_png(Drawing(drawing.width * PNG_SCALE, drawing.height * PNG_SCALE, shapes, drawing.description))
