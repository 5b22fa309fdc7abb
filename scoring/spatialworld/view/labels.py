"""Name tags that stay inside the picture and clear of each other."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from scoring.spatialworld.view.frame import Rectangle

INK, PAPER, NOTE = "#1c2430", "#ffffff", "#ffd479"
TEXT_SHARE = 1 / 32  # of the picture's width, which makes 11 px on a phone
CELL = 8  # tags sit on a grid of this many pixels
LONGEST_TEXT = 32


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def text_size(picture: Image.Image) -> int:
    return round(picture.width * TEXT_SHARE)


@lru_cache(maxsize=1024)
def tag(size: int, name: str, note: str = "", colour: str = INK) -> Image.Image:
    """A name, and a note in another colour, in letters of some size in pixels."""
    name, note = name[:LONGEST_TEXT], note and f" {note[:LONGEST_TEXT]}"
    font, padding, height = _font(size), round(size * 0.3), round(size * 1.28)
    name_width = font.getlength(name)
    width = round(name_width + font.getlength(note)) + 2 * padding
    picture = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), padding, f"{colour}d0")
    pen.text((padding, size * 0.96), name, PAPER, font, "ls", stroke_width=0.15)
    pen.text((padding + name_width, size * 0.96), note, NOTE, font, "ls", stroke_width=0.15)
    return picture


class Layout:
    """Finds each tag the free place that is nearest to where it belongs."""

    def __init__(self, width: int, height: int) -> None:
        self._columns = np.arange(CELL, width, CELL, dtype=np.float32)
        self._rows = np.arange(CELL, height, CELL, dtype=np.float32)
        self._size = width, height
        self._taken: list[Rectangle] = []

    def reserve(self, box: Rectangle) -> None:
        self._taken.append(box)

    def place(
        self, size: tuple[int, int], centre: tuple[float, float], avoid: Iterable[Rectangle] = ()
    ) -> Rectangle | None:
        """Covers a box to `avoid` only when there is no other way. None when the picture is full."""
        width, height = size
        lefts = self._columns[self._columns + width + CELL <= self._size[0]]
        tops = self._rows[self._rows + height + CELL <= self._size[1]]
        costs = np.add.outer((tops + height / 2 - centre[1]) ** 2, (lefts + width / 2 - centre[0]) ** 2)
        for box in avoid:
            _touching(costs, box, size)[:] += 1e5
        for box in self._taken:
            _touching(costs, box, size)[:] = np.inf
        if not np.isfinite(costs).any():
            return None
        row, column = np.unravel_index(costs.argmin(), costs.shape)
        left, top = int(lefts[column]), int(tops[row])
        self.reserve(Rectangle(left, top, left + width, top + height))
        return self._taken[-1]


def _touching(costs: NDArray[np.float32], box: Rectangle, size: tuple[int, int]) -> NDArray[np.float32]:
    """The places at which a tag of some size would overlap or touch a box."""
    rows = slice(max(0, (box.top - size[1] - 1) // CELL), max(0, box.bottom // CELL))
    return costs[rows, max(0, (box.left - size[0] - 1) // CELL) : max(0, box.right // CELL)]


def draw_leader(picture: Image.Image, box: Rectangle, target: tuple[int, int]) -> None:
    """A line from a tag to its object, unless the tag lies on it."""
    x, y = target
    start = min(max(x, box.left + 3), box.right - 4), min(max(y, box.top), box.bottom - 1)
    if start != target:
        pen = ImageDraw.Draw(picture, "RGBA")
        pen.line([start, target], f"{PAPER}80", 4)
        pen.line([start, target], INK, 2)
        pen.ellipse((x - 4, y - 4, x + 4, y + 4), PAPER, INK)
