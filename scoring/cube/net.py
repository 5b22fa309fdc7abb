"""The cube unfolded into a cross, and the marks that both tasks draw beside faces."""

from collections.abc import Iterator

from scoring.cube.die import DIRECTIONS, Cube
from scoring.cube.patterns import caption, label, tile
from scoring.drawing import Circle, Group, Line, Point, Polygon, Rect, Shape, Text

CELL = 124
WIDTH, HEIGHT = 440, 4 * CELL + 24
TILE = 72
COLUMN_AND_ROW = {
    "BACK": (1, 0),
    "LEFT": (0, 1),
    "TOP": (1, 1),
    "RIGHT": (2, 1),
    "FRONT": (1, 2),
    "BOTTOM": (1, 3),
}


def centre(slot: str) -> Point:
    column, row = COLUMN_AND_ROW[slot]
    return WIDTH / 2 + (column - 1) * CELL, HEIGHT / 2 + (row - 1.5) * CELL


def cell(slot: str, *, fill: str | None = None, stroke: str = "muted", stroke_width: float = 1.5) -> Rect:
    x, y = centre(slot)
    return Rect(x - CELL / 2, y - CELL / 2, CELL, CELL, fill=fill, stroke=stroke, stroke_width=stroke_width)


def blank() -> Iterator[Shape]:
    for slot in COLUMN_AND_ROW:
        yield cell(slot, fill="tile")
        yield Text(centre(slot), slot, size=20, fill="muted", bold=True)


def filled(looks: Cube, numbers: Cube) -> Iterator[Shape]:
    """Tiles as in `looks`, which is in the net frame, with captions from `numbers`, in either frame."""
    for slot in COLUMN_AND_ROW:
        x, y = centre(slot)
        yield cell(slot, fill="tile")
        yield Text((x, y - 51), slot, size=12, fill="muted", bold=True)
        yield tile(looks[slot], (x, y - 2), TILE)
        yield label(numbers[slot], (x, y + 49), size=14, width=CELL - 6)


def described(cube: Cube) -> str:
    return "; ".join(f"{slot}: {caption(cube[slot])}" for slot in COLUMN_AND_ROW)


def badge(at: Point, *, right: bool) -> Group:
    """A tick or a cross."""
    tick, cross = [[(-5, 0), (-1, 4), (5, -4)]], [[(-4, -4), (4, 4)], [(-4, 4), (4, -4)]]
    disc = Circle((0, 0), 12, fill="good" if right else "bad", stroke="paper", stroke_width=2)
    strokes = [Line(points, stroke="paper", stroke_width=2.5) for points in (tick if right else cross)]
    return Group([disc, *strokes], at=at)


def arrow(direction: str, at: Point, length: float) -> Group:
    """An arrow that points the way of a roll, with north up."""
    outline = [(10, 0), (0, 8), (0, 3), (-10, 3), (-10, -3), (0, -3), (0, -8)]
    across, down = DIRECTIONS[direction]
    points = [(x * across - y * down, x * down + y * across) for x, y in outline]
    return Group([Polygon(points, fill="accent")], at=at, scale=length / 20)
