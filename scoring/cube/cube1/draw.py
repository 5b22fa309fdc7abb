"""The prints that a cube left, and an answer on the net."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scoring.core.values import counted
from scoring.cube import net
from scoring.cube.cube1.solve import Trail
from scoring.cube.die import SLOTS, Cube, Face
from scoring.cube.patterns import label, tile
from scoring.drawing import Circle, Drawing, Group, Line, Point, Rect, Shape, Text

CARD_WIDTH, CARD_HEIGHT, GAP = 124, 164, 10
CARDS_IN_A_ROW = 5
MAP_WIDTH, MAP_HEIGHT = 480, 360


def blank_net() -> Drawing:
    return Drawing(net.WIDTH, net.HEIGHT, list(net.blank()), "The cube’s net, with its six faces named")


def prints(trail: Trail) -> Drawing:
    """A card for each roll, with the print that it left."""
    rows = math.ceil(len(trail.rolls) / CARDS_IN_A_ROW)
    columns = math.ceil(len(trail.rolls) / rows)
    width = max(columns * (CARD_WIDTH + GAP) + GAP, net.WIDTH)
    left = (width - columns * (CARD_WIDTH + GAP) + GAP) / 2
    shapes: list[Shape] = []
    for index, (roll, mark) in enumerate(zip(trail.rolls, trail.prints, strict=True)):
        row, column = divmod(index, columns)
        corner = (left + column * (CARD_WIDTH + GAP), GAP + row * (CARD_HEIGHT + GAP))
        shapes.append(Group(_card(index + 1, roll, mark), at=corner))
    height = rows * (CARD_HEIGHT + GAP) + 34
    note = "North is up. A print is turned, then mirrored top to bottom."
    shapes.append(Text((width / 2, height - 18), note, size=13, fill="muted"))
    return Drawing(width, height, shapes, _described(trail))


def ground(trail: Trail) -> Drawing:
    """The cube's route from above. A cell that it enters twice shows the later print."""
    cells = trail.cells()
    xs, ys = zip(*cells, strict=True)
    pitch = min((MAP_WIDTH - 16) / (max(xs) - min(xs) + 1), (MAP_HEIGHT - 16) / (max(ys) - min(ys) + 1), 170)
    origin = (MAP_WIDTH - pitch * (min(xs) + max(xs))) / 2, (MAP_HEIGHT - pitch * (min(ys) + max(ys))) / 2
    route = [(origin[0] + x * pitch, origin[1] + y * pitch) for x, y in cells]
    shapes = [
        *_paving(origin, pitch),
        Line(route, stroke="accent", stroke_width=0.035 * pitch),
        Circle(origin, 0.2 * pitch, fill="accent"),
        Text(origin, "start", size=0.13 * pitch, fill="paper", bold=True),
    ]
    crossings = {
        frozenset(step): (roll, step) for roll, step in zip(trail.rolls, pairwise(route), strict=True)
    }
    for roll, (start, end) in crossings.values():
        shapes.append(net.arrow(roll, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), 0.22 * pitch))
    for at, mark in dict(zip(route[1:], trail.prints, strict=True)).items():
        shapes.append(Group(_numbered_print(mark), at=at, scale=pitch / 140))
    return Drawing(MAP_WIDTH, MAP_HEIGHT, shapes, _described(trail))


def answer(faces: Cube, wrong: Sequence[str]) -> Drawing:
    shapes = [*net.filled(faces, faces), *(net.cell(slot, stroke="bad", stroke_width=3) for slot in wrong)]
    for slot in SLOTS:
        x, y = net.centre(slot)
        shapes.append(net.badge((x + net.TILE / 2 + 4, y - net.TILE / 2 + 2), right=slot not in wrong))
    description = f"A net with {counted(len(wrong), 'wrong face')}. {net.described(faces)}"
    return Drawing(net.WIDTH, net.HEIGHT, shapes, description)


def _card(number: int, roll: str, mark: Face) -> list[Shape]:
    middle = CARD_WIDTH / 2
    return [
        Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, 10, fill="tile", stroke="grid"),
        Text((18, 21), str(number), size=16, fill="muted", anchor="start", bold=True),
        Text((72, 21), roll, size=16, bold=True),
        net.arrow(roll, (95, 21), 20),
        tile(mark, (middle, 84), 88, printed=True),
        label(mark, (middle, 146), size=16, width=CARD_WIDTH - 6),
    ]


def _numbered_print(mark: Face) -> list[Shape]:
    return [
        tile(mark, (0, 0), 100, printed=True),
        Rect(14, 37, 46, 24, 12, fill="paper", stroke="muted"),
        Text((37, 49), f"{mark.rotation}°", size=15, bold=True),
    ]


def _paving(origin: Point, pitch: float) -> Iterator[Shape]:
    yield Rect(0, 0, MAP_WIDTH, MAP_HEIGHT, fill="tile")
    left, top = ((start + pitch / 2) % pitch for start in origin)
    for x in (left + step * pitch for step in range(math.ceil(MAP_WIDTH / pitch))):
        yield Line([(x, 0), (x, MAP_HEIGHT)], stroke="grid", stroke_width=2)
    for y in (top + step * pitch for step in range(math.ceil(MAP_HEIGHT / pitch))):
        yield Line([(0, y), (MAP_WIDTH, y)], stroke="grid", stroke_width=2)


def _described(trail: Trail) -> str:
    steps = (f"{roll} prints {mark}" for roll, mark in zip(trail.rolls, trail.prints, strict=True))
    return f"{counted(len(trail.rolls), 'roll')}: {', '.join(steps)}"
