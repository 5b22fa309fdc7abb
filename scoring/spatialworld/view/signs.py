"""What is laid over a picture besides labels: a caption, the goal's picture and the goal's marker."""

import math
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from scoring.spatialworld.view.frame import Rectangle
from scoring.spatialworld.view.labels import PAPER, Layout, tag, text_size
from scoring.spatialworld.view.view import NEAR, Marker, Pinhole

GOAL = "#d6336c"
MARGIN = 10
SYMBOL = 44  # the side of the marker's pin or arrow
SMOOTHING = 3


def stamp(picture: Image.Image, sign: Image.Image, left: int, top: int) -> Rectangle:
    picture.paste(sign, (left, top), sign)
    return Rectangle(left, top, left + sign.width, top + sign.height)


def draw_caption(picture: Image.Image, layout: Layout, caption: str) -> None:
    layout.reserve(stamp(picture, tag(text_size(picture), caption), MARGIN, MARGIN))


def draw_inset(picture: Image.Image, layout: Layout, encoded: bytes) -> None:
    inset = _inset(encoded, picture.height // 3, text_size(picture))
    layout.reserve(stamp(picture, inset, picture.width - inset.width - MARGIN, MARGIN))


@lru_cache(maxsize=8)
def _inset(encoded: bytes, height: int, size: int) -> Image.Image:
    try:
        with Image.open(BytesIO(encoded)) as source:
            small = ImageOps.contain(source.convert("RGB"), (height * 4 // 3, height))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return tag(size, "The goal's picture cannot be read")
    inset = ImageOps.expand(small, 3, PAPER)
    stamp(inset, tag(size, "Goal", colour=GOAL), 7, 7)
    return inset.convert("RGBA")


def draw_marker(picture: Image.Image, layout: Layout, camera: Pinhole, marker: Marker) -> None:
    """A pin on the goal, or an arrow at the edge that is the shorter turn away from it."""
    column, row, depth = camera.project(marker.position)
    half_width, half_height = camera.width / 2, camera.height / 2
    right, down = column - half_width * depth, row - half_height * depth
    if depth > NEAR and abs(right) < half_width * depth and abs(down) < half_height * depth:
        left, top = round((column / depth) - SYMBOL / 2), round(row / depth) - SYMBOL
        box = stamp(picture, _symbol(None), left, max(top, 0))
        layout.reserve(box)
    else:
        if depth < 0 and abs(down) < camera.focal_length * -depth:  # behind: turn, rather than look down
            right, down = math.copysign(1, right), 0.0
        stretch = max(abs(right) / half_width, abs(down) / half_height, 1e-9)
        arrow = _symbol(round(math.degrees(math.atan2(-down, right))))
        edge = half_width + right / stretch, half_height + down / stretch
        if (free := layout.place(arrow.size, edge)) is None:
            return
        box = stamp(picture, arrow, free.left, free.top)
    words = tag(text_size(picture), marker.text, colour=GOAL)
    if place := layout.place(words.size, ((box.left + box.right) / 2, box.top)):
        stamp(picture, words, place.left, place.top)


@lru_cache(maxsize=64)
def _symbol(bearing: int | None) -> Image.Image:
    """An arrow turned anticlockwise from the right, or a pin when there is no bearing."""
    side = SYMBOL * SMOOTHING
    symbol = Image.new("RGBA", (side, side), f"{PAPER}00")
    pen = ImageDraw.Draw(symbol)

    def scaled(*fractions: float) -> list[float]:
        return [side * fraction for fraction in fractions]

    if bearing is None:
        pen.polygon(scaled(0.25, 0.48, 0.75, 0.48, 0.5, 1), GOAL)
        pen.ellipse(scaled(0.22, 0.06, 0.78, 0.62), GOAL)
        pen.ellipse(scaled(0.39, 0.23, 0.61, 0.45), PAPER)
    else:
        pen.polygon(scaled(0.98, 0.5, 0.18, 0.14, 0.36, 0.5, 0.18, 0.86), GOAL, PAPER, 2 * SMOOTHING)
    return symbol.rotate(bearing or 0).reduce(SMOOTHING)
