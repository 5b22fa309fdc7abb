"""Snake's grid in perspective, with the benchmark's geometry and colours, and slice by slice."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise, product

from scoring.drawing import Circle, Drawing, Line, Point, Rect, Shape, Text
from scoring.games.paint import WHITE, shaded, tag

Cell = tuple[int, int, int]

WIDTH, HEIGHT, SPAN = 800, 600, 240
RED, GREEN, BLUE, FOOD, INK = "#ff5050", "#50ff50", "#5050ff", "#ffdc00", "#dcdcdc"
LETTERS = {
    "move_left": ("L", RED),
    "move_right": ("R", RED),
    "move_up": ("U", GREEN),
    "move_down": ("D", GREEN),
    "move_forward": ("W", BLUE),
    "move_backward": ("S", BLUE),
}


def _turn(a: float, b: float, angle: float) -> Point:
    return a * math.cos(angle) - b * math.sin(angle), a * math.sin(angle) + b * math.cos(angle)


@cache
def _project(side: int, cell: tuple[int, ...]) -> tuple[Point, float]:
    """A cell's pixel, and the scale of things there."""
    x, y, z = (SPAN * (part / (side - 1) - 0.5) for part in cell)
    y, z = _turn(y, z, 0.5)
    z, x = _turn(z, x, 0.6)
    scale = 600 / (600 + z)
    return (round(WIDTH / 2 + scale * x), round(HEIGHT / 2 + scale * y)), scale


def _lit(colour: str, scale: float) -> str:
    return shaded(colour, round(min(1, 0.8 + 0.88 * (1 - 1 / scale)), 2))


@cache
def _cage(side: int) -> list[Shape]:
    shapes: list[Shape] = [Rect(0, 0, WIDTH, HEIGHT, fill="#141419")]
    for cell in product(range(side), repeat=3):
        if {0, side - 1} & set(cell):
            at, scale = _project(side, cell)
            shapes.append(Circle(at, 1.5 if scale > 0.95 else 1, fill="#2e2e37"))
    for ends in combinations(product((0, side - 1), repeat=3), 2):
        if math.dist(*ends) == side - 1:
            shapes.append(Line([_project(side, end)[0] for end in ends], stroke="#505064", stroke_width=2))
    for name, ink, end, label in (
        ("X", RED, (85, 541), (91, 545)),
        ("Y", GREEN, (67, 564), (76, 562)),
        ("Z", BLUE, (74, 527), (81, 526)),
    ):
        shapes += [Line([(60, 540), end], stroke=ink, stroke_width=3), Text(label, name, size=11, fill=ink)]
    return shapes


def _sight_lines(side: int, cell: Cell) -> Iterator[Shape]:
    for axis, wall in product(range(3), (0, side - 1)):
        if cell[axis] != wall:
            end = _project(side, (*cell[:axis], wall, *cell[axis + 1 :]))[0]
            yield Line([_project(side, cell)[0], end], stroke="#3c3c46")
            yield Circle(end, 2.5, fill="#5a5a64")


def scene(side: int, body: Sequence[Cell], food: Cell, free: Mapping[str, Cell], moves: str) -> Drawing:
    """`free` holds the cells that the head may enter, by move."""
    shapes = [*_cage(side), *_sight_lines(side, body[0]), *_sight_lines(side, food)]
    for ends in pairwise(body):
        (start, scale), (end, _) = (_project(side, cell) for cell in ends)
        shapes.append(Line([start, end], stroke=_lit("#40c840", scale), stroke_width=5))
    for cell in sorted([*body, food], key=lambda cell: _project(side, cell)[1]):
        (x, y), scale = _project(side, cell)
        radius, colour = (14 * scale, FOOD) if cell == food else (12 * scale, GREEN)
        shapes.append(Circle((x + 2, y + 2), radius, fill="#0a0a0a"))
        ring = WHITE if cell == body[0] else None
        shapes.append(
            Circle(
                (x, y), radius, fill=_lit("#80ff80" if ring else colour, scale), stroke=ring, stroke_width=2
            )
        )
    x, y = head = _project(side, body[0])[0]
    for move, cell in free.items():
        (letter, ink), (to_x, to_y) = LETTERS[move], _project(side, cell)[0]
        end = (x + 0.8 * (to_x - x), y + 0.8 * (to_y - y))
        shapes += [
            Line([head, end], stroke=ink, stroke_width=2),
            *tag(end, letter, side=14, fill="#000000", ink=INK),
        ]
    shapes += [
        Text((20, 27), f"Score: {len(body) - 2}", size=17, fill=INK, anchor="start", bold=True),
        Text((20, 577), f"Steps: {moves}", size=11, fill="#969696", anchor="start"),
    ]
    return Drawing(
        WIDTH, HEIGHT, shapes, f"The snake and its food in the grid, with a score of {len(body) - 2}"
    )


def layers(side: int, body: Sequence[Cell], food: Cell) -> Drawing:
    """Each depth as a flat grid, nearest first. Segments are numbered from the head."""
    size, columns = 22, 2 if side == 4 else 3
    across, down = side * size + 14, side * size + 30
    shapes: list[Shape] = []
    for z in range(side):
        corner = 14 + z % columns * across, 30 + z // columns * down
        shapes.append(Text((corner[0], corner[1] - 12), f"z = {z}", anchor="start"))
        for x, y in product(range(side), repeat=2):
            left, top = corner[0] + x * size, corner[1] + y * size
            centre = (left + size / 2, top + size / 2)
            shapes.append(Rect(left, top, size, size, fill="tile", stroke="grid"))
            if (x, y, z) in body:
                label = str(body.index((x, y, z)) or "H")
                shapes += [
                    Circle(centre, 9.5, fill="good"),
                    Text(centre, label, size=12, fill="paper", bold=True),
                ]
            elif (x, y, z) == food:
                shapes.append(Circle(centre, 8, fill="yellow", stroke="amber"))
    return Drawing(
        14 + columns * across,
        14 + math.ceil(side / columns) * down,
        shapes,
        "The grid slice by slice, with the head H, the body and the food",
    )
