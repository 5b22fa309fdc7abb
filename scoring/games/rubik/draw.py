"""The cube in perspective, with the benchmark's geometry and colours, and unfolded."""

from collections.abc import Iterator, Sequence

from scoring.drawing import Drawing, Point, Polygon, Rect, Shape, Text
from scoring.games.paint import WHITE, YELLOW, shaded, tag
from scoring.games.rubik.cube import FACES, Vector, combined

SIZE, EYE, BACKDROP = 500, 6, "#808080"
COLOURS = {"U": "#fed52f", "R": "#199b4c", "F": "#891214", "D": WHITE, "L": "#0d48ac", "B": "#ff5525"}
NET = {"U": (1, 0), "R": (2, 1), "F": (1, 1), "D": (1, 2), "L": (0, 1), "B": (3, 1)}
_LEGEND = [
    Rect(358 + round(28.3 * column), 375 + 31 * row, 28, 31, fill=COLOURS[face])
    for face, (column, row) in NET.items()
]


def _pixel(point: Vector) -> Point:
    x, y, z = point
    return SIZE / 2 + 600 * x / (EYE - z), SIZE / 2 - 600 * y / (EYE - z)


def held(stickers: bytes, view: Sequence[Vector], turns: int) -> Drawing:
    shapes: list[Shape] = [Rect(0, 0, SIZE, SIZE, fill=BACKDROP)]
    labels, visible = [], []
    for number, (face, own_axes) in enumerate(FACES.items()):
        axes = [combined(view, axis) for axis in own_axes]
        if axes[0][2] * EYE <= 1:
            continue
        marks = (-1, -1 / 3, 1 / 3, 1)
        corners = [_pixel(combined(axes, (1, column, row))) for row in marks for column in marks]
        for place, sticker in enumerate(stickers[9 * number : 9 * number + 9].decode()):
            outline = [corners[place + place // 3 + step] for step in (0, 1, 5, 4)]
            shapes.append(Polygon(outline, fill=COLOURS[sticker], stroke=BACKDROP))
        initial = face[0].upper()
        labels += tag(_pixel(axes[0]), initial, side=23, fill=shaded(COLOURS[initial], 0.295), ink=YELLOW)
        visible.append(face)
    counter = Text((10, 447), f"Moves: {turns}", size=16, fill=WHITE, anchor="start", bold=True)
    return Drawing(
        SIZE,
        SIZE,
        [*shapes, *labels, *_LEGEND, counter],
        f"The cube, showing these faces: {', '.join(visible)}",
    )


def nets(first: bytes, last: bytes) -> Drawing:
    shapes = [*_net(first, "At the start", 12), *_net(last, "Now", 232)]
    return Drawing(444, 196, shapes, "The cube unfolded, as it started and as it is now")


def _net(stickers: bytes, title: str, left: int) -> Iterator[Shape]:
    yield Text((left, 16), title, anchor="start")
    for number, (face, (column, row)) in enumerate(NET.items()):
        x, y = left + 50 * column, 34 + 50 * row
        for place, sticker in enumerate(stickers[9 * number : 9 * number + 9].decode()):
            yield Rect(
                x + 16 * (place % 3), y + 16 * (place // 3), 16, 16, fill=COLOURS[sticker], stroke=BACKDROP
            )
        yield Text((x + 24, y + 24), face, size=12, fill="#000000" if face in "UDB" else WHITE, bold=True)
