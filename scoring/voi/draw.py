"""The board, the pieces, and an answer laid over the target."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scoring.drawing import Circle, Drawing, Group, Line, Point, Polygon, Rect, Shape, Text
from scoring.values import counted, listed
from scoring.voi.board import Board
from scoring.voi.outline import Band, bands, edge_ends, outline
from scoring.voi.pieces import Corners, Edge, Inventory, Placement, bounds

COLOURS = ("accent", "teal", "violet", "amber", "pink", "good", "brown")
WIDTH = 440
BOARD_LEFT, BOARD_TOP, BOARD_SIDE = 42, 26, 372
LEGEND_HEIGHT = 30
TEXTURE_PITCH = 7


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
    view = _board_view(size)
    shapes = [*_figure(size, silhouette, view), *_axes(view, range(size + 1), range(size + 1))]
    return Drawing(WIDTH, WIDTH, shapes, f"The target silhouette on a board of {size} by {size} cells")


def piece(name: str, inventory: Inventory) -> Drawing:
    """One piece unturned, with its vertices named. All of a level's pieces have the same scale."""
    vertices, colour = inventory[name], piece_colour(name, inventory)
    corners = tuple(vertices.values())
    left, bottom, _, _ = bounds(corners)
    cells = max(3, _longest_side(inventory))
    cell = 168 / cells
    view = View((66 - left * cell, 222 - bottom * cell), cell)
    across, up = range(left, left + cells + 1), range(bottom, bottom + cells + 1)
    shapes = [
        Text((16, 22), name, size=20, fill=colour, anchor="start", bold=True),
        *_grid(view, across, up),
        *_axes(view, across, up, gap=40),
        piece_shape(corners, view, colour),
    ]
    for index, vertex in enumerate(vertices):
        shapes.append(Circle(view.pixel(*corners[index]), 4, fill="ink"))
        shapes.append(Text(_beside_corner(view.pixels(corners), index), vertex, bold=True))
    return Drawing(280, 280, shapes, f"Piece {name}, with vertices at {listed(corners)}")


def cover(size: int, silhouette: Sequence[Edge], inventory: Inventory) -> Drawing:
    shapes = list(_figure(size, silhouette, View((16, 344), 328 / size)))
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


def answer(
    board: Board, silhouette: Sequence[Edge], inventory: Inventory, placements: Sequence[Placement]
) -> Drawing:
    size, view = board.size, _board_view(board.size)
    placed = {placement.shape: placement.corners(inventory) for placement in placements}
    shown = {name: corners for name, corners in placed.items() if not board.misses(corners)}
    made = outline(edge_ends(shown.values()))
    missing, extra = bands(size, silhouette, made), bands(size, made, silhouette)
    shapes = [
        *_figure(size, made, view),
        *_missing(missing, view),
        *_extra(extra, view),
        *_piece_outlines(shown, inventory, view),
        *_mat(),
        *_axes(view, range(size + 1), range(size + 1)),
        *_piece_names(shown, inventory, view, size),
        *_legend(),
    ]
    description = f"{listed(placed)} on the board, {'not ' if missing or extra else ''}making the target"
    if lost := [name for name in placed if name not in shown]:
        shapes.append(Text((WIDTH / 2, 11), f"Off the board: {listed(lost)}", size=13, fill="bad", bold=True))
    return Drawing(WIDTH, WIDTH + LEGEND_HEIGHT, shapes, description)


def _board_view(size: int) -> View:
    return View((BOARD_LEFT, BOARD_TOP + BOARD_SIDE), BOARD_SIDE / size)


def _longest_side(inventory: Inventory) -> int:
    boxes = [bounds(vertices.values()) for vertices in inventory.values()]
    return max(max(right - left, top - bottom, 1) for left, bottom, right, top in boxes)


def _figure(size: int, edges: Sequence[Edge], view: View) -> Iterator[Shape]:
    side = size * view.cell
    yield Rect(*view.pixel(0, size), side, side, fill="tile")
    yield from _grid(view, range(size + 1), range(size + 1))
    yield Rect(*view.pixel(0, size), side, side, stroke="muted")
    yield from _filled(bands(size, edges), view, "ink")


def _filled(region: Iterable[Band], view: View, colour: str) -> Iterator[Shape]:
    """The stroke closes the hairlines that smoothing would leave between bands."""
    return (Polygon(view.pixels(band.corners()), fill=colour, stroke=colour) for band in region)


def _grid(view: View, across: range, up: range) -> Iterator[Shape]:
    lines = [[(x, up[0]), (x, up[-1])] for x in across] + [[(across[0], y), (across[-1], y)] for y in up]
    return (Line(view.pixels(line), stroke="grid", stroke_width=1.5) for line in lines)


def _axes(view: View, across: range, up: range, gap: float = 20) -> Iterator[Shape]:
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


def _missing(region: Sequence[Band], view: View) -> Iterator[Shape]:
    yield from _filled(region, view, "yellow")
    for y, left, right in _texture_rows(region, view):
        for step in range(math.ceil(left / TEXTURE_PITCH), math.ceil(right / TEXTURE_PITCH)):
            yield Circle((step * TEXTURE_PITCH, y), 1.2, fill="#5c4400")


def _extra(region: Sequence[Band], view: View) -> Iterator[Shape]:
    yield from _filled(region, view, "bad")
    for y, left, right in _texture_rows(region, view):
        yield Line([(left, y), (right, y)], stroke="paper", stroke_width=1.5)


def _texture_rows(region: Iterable[Band], view: View) -> Iterator[tuple[float, float, float]]:
    """Evenly spaced level lines across a region: the y, left and right of each, in pixels."""
    pitch = TEXTURE_PITCH / view.cell
    for band in region:
        for step in range(math.ceil(band.bottom / pitch - 0.5), math.ceil(band.top / pitch - 0.5)):
            height = (step + 0.5) * pitch
            (left, y), (right, _) = (view.pixel(x, height) for x in band.span(height))
            if right - left > 3:
                yield y, left + 1.5, right - 1.5


def _piece_outlines(placed: dict[str, Corners], inventory: Inventory, view: View) -> Iterator[Shape]:
    for name, corners in placed.items():
        yield Polygon(view.pixels(corners), stroke="paper", stroke_width=4.5)
        yield Polygon(view.pixels(corners), stroke=piece_colour(name, inventory), stroke_width=2.5)


def _piece_names(placed: dict[str, Corners], inventory: Inventory, view: View, size: int) -> Iterator[Shape]:
    taken: list[Point] = []
    for name, corners in placed.items():
        # The middle of an edge names its piece even where pieces overlap.
        middles = [
            view.pixel(*(min(max((one + other) / 2, 0), size) for one, other in zip(start, end, strict=True)))
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True)
        ]
        x, y = next((spot for spot in middles if all(math.dist(spot, at) > 32 for at in taken)), middles[0])
        taken.append((x, y))
        yield Rect(
            x - 13, y - 9, 26, 18, 9, fill="paper", stroke=piece_colour(name, inventory), stroke_width=2
        )
        yield Text((x, y), name, size=12, bold=True)


def _mat() -> Iterator[Shape]:
    """Paper over the margins, so that the outline of an overhanging piece stops just off the board."""
    left, top = BOARD_LEFT - 8, BOARD_TOP - 8
    right, bottom = BOARD_LEFT + BOARD_SIDE + 8, BOARD_TOP + BOARD_SIDE + 8
    height = WIDTH + LEGEND_HEIGHT
    yield Rect(0, 0, left, height, fill="paper")
    yield Rect(0, 0, WIDTH, top, fill="paper")
    yield Rect(right, 0, WIDTH - right, height, fill="paper")
    yield Rect(0, bottom, WIDTH, height - bottom, fill="paper")


def _legend() -> Iterator[Shape]:
    swatch, view = [Band(0, 1, (0, 0), (1, 1))], View((0, 10), 20)
    keys = {
        "Right": _filled(swatch, view, "ink"),
        "Left empty": _missing(swatch, view),
        "Filled wrongly": _extra(swatch, view),
    }
    for (label, shapes), x in zip(keys.items(), (BOARD_LEFT, 150, 290), strict=True):
        yield Group([*shapes, Text((28, 0), label, anchor="start")], at=(x, WIDTH + 10))
