"""A maze from within, with the benchmark's geometry and colours, and from above."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from scoring.drawing import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text
from scoring.games.maze.grid import COMPASS, EXIT, HEADINGS, OPEN, STAIRS, START, WALL, Grid, Pose
from scoring.games.paint import WHITE, shaded

WIDTH, HEIGHT = 800, 600
CEILING, BRICK, PRO_BRICK, GOLD, CYAN, TEAL = "#0f0f23", "#50281e", "#a0553c", "#ffc800", "#00ffff", "#006478"
LEFT, RIGHT = -1, 1
CELL, GAP = 24, 16


def _corner(depth: int, side: float, down: int) -> Point:
    """A corner of the frame in which the cell so far ahead is seen."""
    scale = 1 / depth if depth else 4
    return round(WIDTH / 2 + side * 300 * scale), round(HEIGHT / 2 + down * 200 * scale)


def _ahead(depth: int) -> list[Point]:
    return [_corner(depth, *corner) for corner in ((LEFT, -1), (RIGHT, -1), (RIGHT, 1), (LEFT, 1))]


def _beside(depth: int, side: float) -> list[Point]:
    return [
        _corner(frame, side, down)
        for frame, down in ((depth - 1, -1), (depth, -1), (depth, 1), (depth - 1, 1))
    ]


_SKY = Rect(0, 0, WIDTH, HEIGHT // 2, fill=CEILING)
_GROUND = [
    Rect(0, rows[0], WIDTH, len(rows), fill="#" + f"{grey:02x}" * 3)
    for grey, band in groupby(range(300, HEIGHT), lambda row: int(20 + 60 * (row / 300 - 1) ** 0.7))
    if (rows := list(band))
]


def corridor(grid: Grid, pose: Pose) -> Drawing:
    shapes: list[Shape] = [_SKY, *_GROUND]
    for depth in range(10, 0, -1):
        light = max(0.45, 1 - 0.07 * depth)
        brick = shaded(BRICK, light)
        fills = {WALL: brick, EXIT: f"#ff{int(200 * light):02x}00"}
        edge = shaded(brick, 0.8 if depth < 5 else 0.5)
        for side in (LEFT, RIGHT):
            if fill := fills.get(grid.seen_from(pose, depth - 1, side)):
                shapes.append(Polygon(_beside(depth, side), fill=fill, stroke=edge))
                continue
            shapes.append(Polygon(_beside(depth, 2 * side), fill=brick, stroke=edge))
            if grid.seen_from(pose, depth, side) == WALL:
                (near, _), top, bottom, _ = _beside(depth, side)
                facing = [(near, top[1]), top, bottom, (near, bottom[1])]
                shapes.append(Polygon(facing, fill=shaded(BRICK, light - 0.01), stroke=edge))
        if fill := fills.get(grid.seen_from(pose, depth)):
            shapes.append(
                Polygon(_ahead(depth), fill=fill, stroke=edge if depth == 1 else shaded(brick, 0.5))
            )
    shapes += [
        Rect(0, 0, WIDTH, 40, fill="#131316"),
        Rect(0, 570, WIDTH, 30, fill="#1c1c1c"),
        Text((20, 20), f"POS: ({pose.x}, {pose.y})", size=19, fill=CYAN, anchor="start", bold=True),
        Circle((400, 20), 14, stroke=WHITE, stroke_width=2),
        Polygon(_arrow((400, 20), pose.facing, 11), fill="#ff3232"),
        Text(
            (650, 20), f"DIR: {COMPASS[pose.facing].upper()}", size=19, fill=WHITE, anchor="start", bold=True
        ),
    ]
    return Drawing(WIDTH, HEIGHT, shapes, _in_words(pose, f"({pose.x}, {pose.y})"))


def pro_corridor(grid: Grid, pose: Pose) -> Drawing:
    shapes: list[Shape] = [_SKY, Rect(0, HEIGHT // 2, WIDTH, HEIGHT // 2, fill="#323c41")]
    for depth in range(12, 0, -1):
        light = max(0.4, 1 - 0.08 * depth)
        for side in (LEFT, RIGHT):
            shapes += _panel(grid.seen_from(pose, depth - 1, side), _beside(depth, side), PRO_BRICK, light)
        shapes += _panel(cell := grid.seen_from(pose, depth), _ahead(depth), BRICK, light)
        if cell == EXIT:
            shapes.append(Polygon(_ahead(depth), fill=GOLD, stroke=WHITE, stroke_width=3))
    bar = f"POS: {pose.x},{pose.y} | FLOOR: {pose.z + 1} | DIR: {COMPASS[pose.facing].upper()}"
    shapes += [
        Rect(0, 0, WIDTH, 60, fill="#04040a"),
        Text((20, 30), bar, size=19, fill=WHITE, anchor="start", bold=True),
    ]
    if grid.at(*pose[:3]) == STAIRS:
        ways = [way for way, exists in (("UP", pose.z + 1 < grid.floors), ("DOWN", pose.z > 0)) if exists]
        shapes.append(Text((400, 535), f"STAIRS: {' / '.join(ways)}", size=32, fill=CYAN, bold=True))
    return Drawing(WIDTH, HEIGHT, shapes, _in_words(pose, f"({pose.x}, {pose.y}) of floor {pose.z + 1}"))


def _panel(cell: str, corners: list[Point], brick: str, light: float) -> list[Shape]:
    if cell == WALL:
        return [Polygon(corners, fill=shaded(brick, light), stroke=shaded(BRICK, light))]
    if cell != STAIRS:
        return []
    edge = shaded(CYAN, light)
    cross = [Line(corners[start::2], stroke=edge) for start in (0, 1)]
    return [Polygon(corners, fill=shaded(TEAL, light), stroke=edge, stroke_width=3), *cross]


def _in_words(pose: Pose, place: str) -> str:
    return f"The maze as seen from {place}, facing {COMPASS[pose.facing]}"


def _arrow(at: Point, facing: int, size: float) -> list[Point]:
    (x, y), (dx, dy) = at, HEADINGS[facing]
    outline = ((1, 0), (-0.55, 0.7), (-0.55, -0.7))
    return [
        (x + size * (dx * ahead - dy * right), y + size * (dy * ahead + dx * right))
        for ahead, right in outline
    ]


def plan(grid: Grid, poses: Sequence[Pose]) -> Drawing:
    """The floors side by side, with the way that was walked."""
    across, top = grid.width * CELL + GAP, GAP + (18 if grid.floors > 1 else 0)

    def middle(x: int, y: int, z: int, *_: int) -> Point:
        return GAP + z * across + (x + 0.5) * CELL, top + (y + 0.5) * CELL

    shapes: list[Shape] = []
    for z in range(grid.floors):
        shapes.append(Rect(GAP + z * across, top, grid.width * CELL, grid.height * CELL, 4, fill="muted"))
        if grid.floors > 1:
            shapes.append(Text((GAP + z * across, GAP + 2), f"Floor {z + 1}", anchor="start"))
    for cell, mark in grid.cells.items():
        x, y = middle(*cell)
        fill = {EXIT: "yellow", STAIRS: "teal"}.get(mark, "paper")
        shapes.append(Rect(x - CELL / 2, y - CELL / 2, CELL, CELL, fill=fill, stroke=fill))
    legs = dict.fromkeys((a[:3], b[:3]) for a, b in pairwise(poses) if a.z == b.z and a[:2] != b[:2])
    shapes += [Line([middle(*a), middle(*b)], stroke="accent", stroke_width=3) for a, b in legs]
    inks = {START: "ink", EXIT: "#1c2029", STAIRS: "paper"}
    shapes += [
        Text(middle(*cell), mark, fill=inks[mark], bold=True)
        for cell, mark in grid.cells.items()
        if mark != OPEN
    ]
    shapes.append(Polygon(_arrow(middle(*poses[-1]), poses[-1].facing, 11), fill="bad", stroke="paper"))
    description = "The maze from above, with the start S, the exit E, any stairs T and the way walked"
    return Drawing(GAP + grid.floors * across, top + grid.height * CELL + GAP, shapes, description)
