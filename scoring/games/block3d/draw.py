"""Block3D's picture, with the benchmark's geometry and colours, and a shape layer by layer."""

from collections.abc import Iterator, Set

from scoring.drawing import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text
from scoring.games.block3d.shapes import SIDE, Cell, silhouettes
from scoring.games.paint import WHITE, YELLOW

WIDTH, HEIGHT = 1100, 600
RED, GREEN, BLUE, SKY, RULE, LABEL = "#dc3c3c", "#32c832", "#3c78dc", "#64c8fa", "#46464b", "#8c8c8c"
PANEL_LEFT, SQUARE = 40, 15
PANEL_TOPS = {"top": 30, "front": 180, "side": 330}
SIGHTS_MEET = (625, 251)
_TOP = ((0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1))
_LEFT = ((0, 1, 1), (1, 1, 1), (1, 1, 0), (0, 1, 0))
_RIGHT = ((1, 0, 1), (1, 1, 1), (1, 1, 0), (1, 0, 0))


def _pixel(x: float, y: float, z: float) -> Point:
    return 640 + 40 * x - 34 * y, 280 + 20 * x + 17 * y - 40 * z


def _face(cell: Cell, corners: tuple[Cell, ...]) -> list[Point]:
    return [_pixel(cell[0] + x, cell[1] + y, cell[2] + z) for x, y, z in corners]


def _panels() -> Iterator[Shape]:
    yield Rect(0, 0, WIDTH, HEIGHT, fill="#141414")
    yield Rect(220, 20, 2, 561, fill=WHITE)
    captions = (
        ("TOP (XY)", WHITE, "50", "<- Green (Y)", "Red (X)"),
        ("FRONT (YZ)", SKY, "50", "<- Green (Y)", "Blue (Z)"),
        ("SIDE (XZ)", YELLOW, "05", "Red (X) ->", "Blue (Z)"),
    )
    for top, (title, ink, ends, across, down) in zip(PANEL_TOPS.values(), captions, strict=True):
        yield Rect(PANEL_LEFT, top, SIDE * SQUARE, SIDE * SQUARE, stroke=RULE)
        yield Text((PANEL_LEFT, top - 14), title, size=13, fill=ink, anchor="start", bold=True)
        yield from (
            Text((x, top + 5), end, size=11, fill=LABEL) for x, end in zip((32, 137), ends, strict=True)
        )
        yield Text((85, top + 101), across, size=11, fill=LABEL)
        yield Text((135, top + 49), down, size=11, fill=LABEL, anchor="start")


def _guides() -> Iterator[Shape]:
    for line in range(SIDE + 1):
        yield Line([_pixel(line, 0, 0), _pixel(line, SIDE, 0)], stroke=RULE)
        yield Line([_pixel(0, line, 0), _pixel(SIDE, line, 0)], stroke=RULE)
    for name, end, ink, label in (
        ("X", (7, 0, 0), RED, (932, 430)),
        ("Y", (0, 7, 0), GREEN, (399, 408)),
        ("Z", (0, 0, 7), BLUE, (652, 30)),
    ):
        yield Line([_pixel(0, 0, 0), _pixel(*end)], stroke=ink, stroke_width=3)
        yield Text(label, name, size=13, fill=ink, bold=True)
    for name, (x, y) in (("TOP", (625, 11)), ("FRONT (along X)", (945, 411)), ("SIDE (along Y)", (353, 387))):
        yield Line([SIGHTS_MEET, (x, y)], stroke=YELLOW, stroke_width=2, dashed=True)
        yield Circle((x, y), 7, stroke=YELLOW, stroke_width=2)
        yield Circle((x, y), 2, fill=YELLOW)
        yield Text((x + 19, y - 4), name, size=11, fill=YELLOW, anchor="start")
    yield Circle(SIGHTS_MEET, 3, fill=RED, stroke=YELLOW)


_PANELS, _GUIDES = list(_panels()), list(_guides())
_FLOOR = Polygon([_pixel(x * SIDE, y * SIDE, 0) for x, y, _ in _TOP], fill="#2d2d32")


def scene(target: Set[Cell], cursor: Cell, blocks: Set[Cell]) -> Drawing:
    shapes = [*_PANELS, _FLOOR]
    for view, column, row in sorted(silhouettes(target)):
        left, top = PANEL_LEFT + column * SQUARE, PANEL_TOPS[view] + row * SQUARE
        shapes.append(Rect(left, top, SQUARE - 1, SQUARE - 1, fill="#505050"))
    shapes += [
        Polygon(_face((x, y, -1), _TOP), fill="#1e1e23") for x, y in sorted({cell[:2] for cell in blocks})
    ]
    shapes += _GUIDES
    for cell in sorted({*blocks, cursor}, key=lambda cell: (sum(cell), cell == cursor, cell)):
        faces = [_face(cell, corners) for corners in (_LEFT, _RIGHT, _TOP)]
        if cell in blocks:
            paints = zip(faces, ("#00288c", "#1450b4", BLUE), strict=True)
            shapes += [Polygon(face, fill=fill, stroke="#141414") for face, fill in paints]
            shapes.append(Line([faces[2][3], *faces[2][:2]], stroke="#ffffdc", stroke_width=2))
            shapes.append(Line(faces[0][1:3], stroke="#ffffdc", stroke_width=2))
        if cell == cursor:
            shapes += [Polygon(face, stroke=SKY, stroke_width=2) for face in faces]
    shapes.append(Text((900, 565), f"Cursor: {cursor}", size=13, fill=WHITE, anchor="start"))
    return Drawing(WIDTH, HEIGHT, shapes, f"Three silhouettes, and the grid with the cursor at {cursor}")


def layers(target: Set[Cell], cursor: Cell, blocks: Set[Cell]) -> Drawing:
    """Each height as the top view has it: blocks that are right, blocks that are wrong, and empty targets."""
    size, pitch = 18, 124
    shapes: list[Shape] = []
    for z in range(SIDE):
        left, top = 16 + z % 3 * pitch, 28 + z // 3 * (pitch + 12)
        shapes += [
            Text((left, top - 11), f"z = {z}", anchor="start"),
            Rect(left, top, SIDE * size, SIDE * size, fill="tile"),
        ]
        for cell in sorted(cell for cell in {*target, *blocks, cursor} if cell[2] == z):
            x, y = left + (SIDE - 1 - cell[1]) * size, top + cell[0] * size
            if cell in blocks:
                shapes.append(
                    Rect(x + 1, y + 1, size - 2, size - 2, 2, fill="good" if cell in target else "bad")
                )
                shapes += [] if cell in target else [Text((x + size / 2, y + size / 2), "×", fill="paper")]
            elif cell in target:
                shapes.append(Rect(x + 3, y + 3, size - 6, size - 6, 2, stroke="ink", stroke_width=1.5))
            if cell == cursor:
                shapes.append(Circle((x + size / 2, y + size / 2), 3.5, fill="accent", stroke="paper"))
    shapes.append(
        Text((194, 290), "Outline: to fill. Green: right. ×: too many. Dot: cursor.", size=13, fill="muted")
    )
    return Drawing(388, 306, shapes, "The target and the blocks placed, layer by layer")
