"""The patterns on a cube's faces, drawn as tiles. A tile keeps its colours in both themes."""

import math
import string
from collections.abc import Iterable
from random import Random

from scoring.cube.die import ROTATIONS, SLOTS, Cube, Face
from scoring.drawing import Circle, Group, Line, Point, Polygon, Rect, Shape, Text

SIDE = 100  # patterns are drawn on a tile of this side, centred on the origin
GROUND = "#262c40"
LETTER_WIDTH = 0.62  # of the font's size, in the widest of the usual fonts

# The colours of SimVerse's pictures, so that ours can stand beside them.
_CHARACTER_COLOURS = (
    "ffe66d a8e6cf dda0dd 87ceeb f0e68c ffb347 ff8a80 82b1ff b9f6ca ffcc80 e6ee9c 80deea ce93d8 ffab91 "
    "90caf9 b39ddb ffcdd2 c5e1a5 9fa8da 80cbc4 ffecb3 f48fb1 a5d6a7 81d4fa d1c4e9 ffccbc dcedc8 cfd8dc "
    "f8bbd0 b2ebf2 c8e6c9 fff59d ef9a9a 9ccc65 4dd0e1"
)


def _polar(radius: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def _symmetric(right_half: Iterable[Point], colour: str) -> Polygon:
    half = list(right_half)
    return Polygon([*half, *((-x, y) for x, y in reversed(half))], fill=colour)


def _arrow(turn: int, colour: str) -> Shape:
    return Group([_symmetric([(0, -35), (25, 2), (9, 2), (9, 35)], colour)], turn=turn)


def _heart(colour: str) -> Shape:
    lobe = (_polar(17, degrees) for degrees in range(-60, 136, 15))
    return _symmetric([(0, -16), *((x + 16, y - 12) for x, y in lobe), (0, 31)], colour)


def _smile(colour: str) -> Shape:
    eyes = [Circle((x, -9), 4.5, fill=GROUND) for x in (-11, 11)]
    mouth = Line([_polar(19, degrees) for degrees in range(120, 241, 15)], stroke=GROUND, stroke_width=4.5)
    return Group([Circle((0, 0), 33, fill=colour), *eyes, mouth])


PATTERNS: dict[str, Shape] = {
    **{
        character: Text((0, 0), character, size=72, fill=f"#{colour}", bold=True)
        for character, colour in zip(
            string.digits[1:] + string.ascii_uppercase, _CHARACTER_COLOURS.split(), strict=True
        )
    },
    "smile": _smile("#ffd93d"),
    "star": Polygon([_polar(15 if tip % 2 else 37, 36 * tip) for tip in range(10)], fill="#ffd700"),
    "heart": _heart("#ff4757"),
    "arrow_up": _arrow(0, "#ff6b6b"),
    "arrow_right": _arrow(90, "#4ecdc4"),
    "arrow_down": _arrow(180, "#ff9f43"),
    "arrow_left": _arrow(270, "#5dade2"),
    "circle": Circle((0, 0), 28, fill="#a8e6cf"),
    "triangle": _symmetric([(0, -32), (24, 30)], "#f7dc6f"),
    "square": Rect(-27, -27, 54, 54, fill="#f8c471"),
    "diamond": _symmetric([(0, -33), (33, 0), (0, 33)], "#bb8fce"),
    "plus": _symmetric([(8, -31), (8, -8), (31, -8), (31, 8), (8, 8), (8, 31)], "#f1948a"),
}
SYMMETRIC = frozenset({"circle", "square", "diamond", "plus", *"HINOZSX8"})
"""Patterns that look the same, or nearly, at two or more rotations."""
_LOOK_ALIKES = {"9", "W", "arrow_right", "arrow_down", "arrow_left"}
UNMISTAKABLE = tuple(pattern for pattern in PATTERNS if pattern not in SYMMETRIC | _LOOK_ALIKES)
"""Patterns whose look alone tells both which they are and how they are turned."""


def random_cube(random: Random) -> Cube:
    """Six different patterns that cannot be mistaken, each turned at random."""
    patterns = zip(SLOTS, random.sample(UNMISTAKABLE, len(SLOTS)), strict=True)
    return {slot: Face(pattern, random.choice(ROTATIONS)) for slot, pattern in patterns}


def tile(face: Face, centre: Point, side: float, *, printed: bool = False) -> Group:
    """One face. `printed` draws the mark that it leaves on the ground: turned, then mirrored."""
    square = (-SIDE / 2, -SIDE / 2, SIDE, SIDE, 12)
    shapes: list[Shape]
    if face.known:
        pattern = PATTERNS.get(face.pattern) or _stand_in(face.pattern)
        ground = Rect(*square, fill=GROUND, stroke="#596180", stroke_width=1.5)
        shapes = [ground, Group([pattern], turn=face.rotation, mirrored=printed)]
    else:
        ground = Rect(*square, fill="grid")
        shapes = [ground, Text((0, 0), face.pattern, size=52, fill="muted", bold=True)]
    return Group(shapes, at=centre, scale=side / SIDE)


def caption(face: Face) -> str:
    """Rotations can look alike, so a tile always has its number beside it."""
    return f"{_drawable(face.pattern, 11)}, {face.rotation}°" if face.known else "unknown"


def label(face: Face, at: Point, *, size: float, width: float) -> Text:
    """The caption, in smaller letters if it would be wider than `width`."""
    text = caption(face)
    return Text(at, text, size=min(size, width / (LETTER_WIDTH * len(text))), bold=face.known)


def _stand_in(pattern: str) -> Shape:
    return Text((0, 0), _drawable(pattern, 6), size=22, fill="#ffffff")


def _drawable(text: str, most: int) -> str:
    """An answer may name any pattern whatever."""
    shown = "".join(letter if " " <= letter <= "~" else "?" for letter in text[: most + 1])
    if len(shown) > most:
        return f"{shown[: most - 2]}.."
    return shown if shown and shown == shown.strip() else f"'{shown}'"
