"""An answer laid over the target. Dots and stripes, as well as colours, mark where it missed."""

import math
from collections.abc import Iterable, Iterator, Sequence

import shapely

from scoring.core.values import listed
from scoring.drawing import Circle, Drawing, Group, Line, Point, Polygon, Rect, Shape, Text
from scoring.voi.board import Board
from scoring.voi.draw import (
    BOARD_LEFT,
    BOARD_SIDE,
    BOARD_TOP,
    WIDTH,
    View,
    axes,
    board_view,
    board_with,
    filled,
    piece_colour,
)
from scoring.voi.outline import edge_ends, outline, trapezia
from scoring.voi.pieces import Corners, Edge, Inventory, Placement, edges

LEGEND_HEIGHT = 30
TEXTURE_PITCH = 7


def draw_answer(
    board: Board, silhouette: Sequence[Edge], inventory: Inventory, placements: Sequence[Placement]
) -> Drawing:
    size, view = board.size, board_view(board.size)
    placed = {placement.shape: placement.corners(inventory) for placement in placements}
    shown = {name: corners for name, corners in placed.items() if not board.misses(corners)}
    made = outline(edge_ends(shown.values()))
    missing, extra = trapezia(size, silhouette, made), trapezia(size, made, silhouette)
    shapes = [
        *board_with(size, made, view),
        *_missing(missing, view),
        *_extra(extra, view),
        *_piece_outlines(shown, inventory, view),
        *_mat(),
        *axes(view, range(size + 1), range(size + 1)),
        *_piece_names(shown, inventory, view),
        *_legend(),
    ]
    description = f"{listed(placed)} on the board, {'not ' if missing or extra else ''}making the target"
    if lost := [name for name in placed if name not in shown]:
        shapes.append(Text((WIDTH / 2, 11), f"Off the board: {listed(lost)}", size=13, fill="bad", bold=True))
    return Drawing(WIDTH, WIDTH + LEGEND_HEIGHT, shapes, description)


def _missing(region: Sequence[shapely.Polygon], view: View) -> Iterator[Shape]:
    yield from filled(region, view, "yellow")
    for y, left, right in _texture_rows(region, view):
        for step in range(math.ceil(left / TEXTURE_PITCH), math.ceil(right / TEXTURE_PITCH)):
            yield Circle((step * TEXTURE_PITCH, y), 1.2, fill="#5c4400")


def _extra(region: Sequence[shapely.Polygon], view: View) -> Iterator[Shape]:
    yield from filled(region, view, "bad")
    for y, left, right in _texture_rows(region, view):
        yield Line([(left, y), (right, y)], stroke="paper", stroke_width=1.5)


def _texture_rows(region: Iterable[shapely.Polygon], view: View) -> Iterator[tuple[float, float, float]]:
    """Evenly spaced level lines across a region: the y, left and right of each, in pixels."""
    pitch = TEXTURE_PITCH / view.cell
    for part in region:
        west, bottom, east, top = part.bounds
        heights = [
            (step + 0.5) * pitch
            for step in range(math.ceil(bottom / pitch - 0.5), math.ceil(top / pitch - 0.5))
        ]
        rows = part & shapely.MultiLineString([((west, height), (east, height)) for height in heights])
        for row in shapely.bounds(shapely.get_parts(rows)).tolist():
            (left, y), (right, _) = view.pixels([row[:2], row[2:]])
            if right - left > 3:
                yield y, left + 1.5, right - 1.5


def _piece_outlines(placed: dict[str, Corners], inventory: Inventory, view: View) -> Iterator[Shape]:
    for name, corners in placed.items():
        yield Polygon(view.pixels(corners), stroke="paper", stroke_width=4.5)
        yield Polygon(view.pixels(corners), stroke=piece_colour(name, inventory), stroke_width=2.5)


def _piece_names(placed: dict[str, Corners], inventory: Inventory, view: View) -> Iterator[Shape]:
    """Each name sits on an edge of its piece: where possible, one that no other piece shares."""
    taken: list[Point] = []
    for name, corners in placed.items():
        others = shapely.MultiLineString(
            [edge for other in placed if other != name for edge in edges(placed[other])]
        )
        middles = [((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in edges(corners)]
        middles.sort(key=lambda middle: others.intersects(shapely.Point(middle)))
        spots = [_kept_on_board(view.pixel(*middle)) for middle in middles]
        x, y = next((spot for spot in spots if all(math.dist(spot, at) > 32 for at in taken)), spots[0])
        taken.append((x, y))
        colour = piece_colour(name, inventory)
        yield Rect(x - 13, y - 9, 26, 18, 9, fill="paper", stroke=colour, stroke_width=2)
        yield Text((x, y), name, size=12, bold=True)


def _kept_on_board(spot: Point) -> Point:
    x, y = (
        min(max(at, low), low + BOARD_SIDE) for at, low in zip(spot, (BOARD_LEFT, BOARD_TOP), strict=True)
    )
    return x, y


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
    swatch, view = [shapely.box(0, 0, 1, 1)], View((0, 10), 20)
    keys = {
        "Filled": filled(swatch, view, "ink"),
        "Left empty": _missing(swatch, view),
        "Filled wrongly": _extra(swatch, view),
    }
    for (label, shapes), x in zip(keys.items(), (BOARD_LEFT, 150, 290), strict=True):
        yield Group([*shapes, Text((28, 0), label, anchor="start")], at=(x, WIDTH + 10))
