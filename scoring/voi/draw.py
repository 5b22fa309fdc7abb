"""The target on its board, and the pieces."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import shapely

from scoring.core.values import counted, listed
from scoring.drawing import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text
from scoring.voi.outline import corners_of, trapezia
from scoring.voi.pieces import Corners, Edge, Inventory, bounds

COLOURS = ("accent", "teal", "violet", "amber", "pink", "good", "brown")
WIDTH = 440
BOARD_LEFT, BOARD_TOP, BOARD_SIDE = 42, 26, 372


@dataclass(frozen=True, slots=True)
class View:
    """Where the grid's origin falls in a drawing, and the side of a cell."""

    origin: Point
    cell: float

    def pixel(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.cell, self.origin[1] - y * self.cell

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        return [self.pixel(*point) for point in points]


def piece_colour(name: str, inventory: Inventory) -> str:
    return COLOURS[list(inventory).index(name) % len(COLOURS)]


def piece_shape(corners: Corners, view: View, colour: str, opacity: float = 0.35) -> Polygon:
    return Polygon(view.pixels(corners), fill=colour, fill_opacity=opacity, stroke=colour, stroke_width=2.5)


def target(size: int, silhouette: Sequence[Edge]) -> Drawing:
    view = board_view(size)
    shapes = [*board_with(size, silhouette, view), *axes(view, range(size + 1), range(size + 1))]
    return Drawing(WIDTH, WIDTH, shapes, f"The target silhouette on a board of {size} by {size} cells")


def piece(name: str, inventory: Inventory) -> Drawing:
    """One piece unturned, with its vertices named. All of a level's pieces have the same scale."""
    vertices, colour = inventory[name], piece_colour(name, inventory)
    corners = tuple(vertices.values())
    left, bottom, _, _ = bounds(corners)
    cells = max(3, _longest_side(inventory))
    cell = 168 / cells
    view = View((66 - left * cell, 222 + bottom * cell), cell)
    across, up = range(left, left + cells + 1), range(bottom, bottom + cells + 1)
    shapes = [
        Text((16, 22), name, size=20, fill=colour, anchor="start", bold=True),
        *_grid(view, across, up),
        *axes(view, across, up, gap=40),
        piece_shape(corners, view, colour),
    ]
    for index, vertex in enumerate(vertices):
        shapes.append(Circle(view.pixel(*corners[index]), 4, fill="ink"))
        shapes.append(Text(_beside_corner(view.pixels(corners), index), vertex, bold=True))
    return Drawing(280, 280, shapes, f"Piece {name}, with vertices at {listed(corners)}")


def cover(size: int, silhouette: Sequence[Edge], inventory: Inventory) -> Drawing:
    shapes = list(board_with(size, silhouette, View((16, 344), 328 / size)))
    columns = 1 if len(inventory) <= 4 else 2
    width, height = 120 / columns, 328 / math.ceil(len(inventory) / columns)
    cell = min((min(width, height) - 12) / _longest_side(inventory), 328 / size)
    for index, (name, vertices) in enumerate(inventory.items()):
        corners = tuple(vertices.values())
        left, bottom, right, top = bounds(corners)
        row, column = divmod(index, columns)
        x, y = 352 + (column + 0.5) * width, 16 + (row + 0.5) * height
        view = View((x - cell * (left + right) / 2, y + cell * (bottom + top) / 2), cell)
        shapes.append(piece_shape(corners, view, piece_colour(name, inventory), 0.7))
    return Drawing(480, 360, shapes, f"The target silhouette and {counted(len(inventory), 'piece')}")


def board_view(size: int) -> View:
    return View((BOARD_LEFT, BOARD_TOP + BOARD_SIDE), BOARD_SIDE / size)


def _longest_side(inventory: Inventory) -> int:
    boxes = [bounds(vertices.values()) for vertices in inventory.values()]
    return max(max(right - left, top - bottom, 1) for left, bottom, right, top in boxes)


def board_with(size: int, figure: Sequence[Edge], view: View) -> Iterator[Shape]:
    side = size * view.cell
    yield Rect(*view.pixel(0, size), side, side, fill="tile")
    yield from _grid(view, range(size + 1), range(size + 1))
    yield Rect(*view.pixel(0, size), side, side, stroke="muted")
    yield from filled(trapezia(size, figure), view, "ink")


def filled(region: Iterable[shapely.Polygon], view: View, colour: str) -> Iterator[Shape]:
    """The stroke closes the hairlines that smoothing would leave between trapezia."""
    return (Polygon(view.pixels(corners_of(part)), fill=colour, stroke=colour) for part in region)


def _grid(view: View, across: range, up: range) -> Iterator[Shape]:
    lines = [[(x, up[0]), (x, up[-1])] for x in across] + [[(across[0], y), (across[-1], y)] for y in up]
    return (Line(view.pixels(line), stroke="grid", stroke_width=1.5) for line in lines)


def axes(view: View, across: range, up: range, gap: float = 20) -> Iterator[Shape]:
    left, bottom = view.pixel(across[0], up[0])
    yield from (Text((view.pixel(x, 0)[0], bottom + gap), str(x), fill="muted") for x in across)
    yield from (Text((left - gap, view.pixel(0, y)[1]), str(y), fill="muted") for y in up)


def _beside_corner(corners: list[Point], index: int) -> Point:
    """A spot on the bisector of a corner's wider angle, where a label is clear of both edges."""
    corner = complex(*corners[index])
    arms = (corner - complex(*corners[other % len(corners)]) for other in (index - 1, index + 1))
    away = sum(arm / abs(arm) for arm in arms if arm) or 1j
    spot = corner + 18 * away / abs(away)
    return spot.real, spot.imag
