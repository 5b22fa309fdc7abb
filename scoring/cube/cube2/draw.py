"""The cube's net, the target, and the top face roll by roll."""

import math
from collections.abc import Iterator, Sequence

from scoring.cube import net
from scoring.cube.die import NET_TO_CUBE, Cube, Face, in_net_frame, states
from scoring.cube.patterns import label, tile
from scoring.drawing import Drawing, Group, Line, Point, Rect, Shape, Text

STEPS_IN_A_ROW = 6
STEP_WIDTH, STEP_HEIGHT = 70, 112
STEPS_TOP = 226


def start(cube: Cube) -> Drawing:
    """A net that folds into the cube that is scored, so its sides look turned against their numbers."""
    note = ["The bar marks where", "a pattern's top", "points at 0°."]
    shapes = [
        *_net(cube),
        *(
            Text((294, net.HEIGHT - 58 + 18 * index), line, size=12, fill="muted", anchor="start")
            for index, line in enumerate(note)
        ),
        _bar((320, net.HEIGHT - 76)),
    ]
    return Drawing(net.WIDTH, net.HEIGHT, shapes, f"The cube’s net. {net.described(cube)}")


def target(face: Face) -> Drawing:
    return Drawing(280, 280, _titled("Target, north up", face, (140, 140), 170), f"The target: {face}")


def cover(cube: Cube, face: Face) -> Drawing:
    shapes = [*_net(cube), Group(_titled("Target", face, (0, 0), 140), at=(540, 300), scale=1.5)]
    return Drawing(690, net.HEIGHT, shapes, f"The cube’s net, and the target: {face}")


def answer(cube: Cube, wanted: Face, directions: Sequence[str]) -> Drawing:
    tops = [state["TOP"] for state in states(cube, directions)]
    shapes = [
        *_titled("Ends on top", tops[-1], (125, 100), 116),
        net.badge((181, 45), right=tops[-1] == wanted),
        *_titled("Target", wanted, (315, 100), 116),
        Line([(16, STEPS_TOP - 20), (net.WIDTH - 16, STEPS_TOP - 20)], stroke="grid", stroke_width=1.5),
    ]
    left = (net.WIDTH - STEP_WIDTH * (min(len(tops), STEPS_IN_A_ROW) - 1)) / 2
    for index, (direction, top) in enumerate(zip([None, *directions], tops, strict=True)):
        row, column = divmod(index, STEPS_IN_A_ROW)
        at = (left + column * STEP_WIDTH, STEPS_TOP + row * STEP_HEIGHT)
        shapes.append(Group(list(_step(direction, top, on_target=top == wanted)), at=at))
    height = STEPS_TOP + math.ceil(len(tops) / STEPS_IN_A_ROW) * STEP_HEIGHT - 10
    description = f"Rolling {' '.join(directions)} ends with {tops[-1]} on top; the target is {wanted}"
    return Drawing(net.WIDTH, height, shapes, description)


def _net(cube: Cube) -> Iterator[Shape]:
    yield from net.filled(in_net_frame(cube), cube)
    for slot, face in cube.items():
        if face.known:
            x, y = net.centre(slot)
            yield Group([_bar((0, -net.TILE / 2))], at=(x, y - 2), turn=-NET_TO_CUBE[slot])


def _bar(at: Point) -> Shape:
    return Rect(at[0] - 26, at[1] - 3, 52, 6, 3, fill="amber")


def _titled(title: str, face: Face, centre: Point, side: float) -> list[Shape]:
    x, y = centre
    return [
        Text((x, y - side / 2 - 20), title, size=16, fill="muted", bold=True),
        tile(face, centre, side),
        label(face, (x, y + side / 2 + 22), size=18, width=side + 30),
    ]


def _step(direction: str | None, top: Face, *, on_target: bool) -> Iterator[Shape]:
    """A roll and the top face after it; with no roll, the start."""
    if direction:
        yield Text((-11, 0), direction, bold=True)
        yield net.arrow(direction, (9, 0), 16)
    else:
        yield Text((0, 0), "start", fill="muted")
    if on_target:
        yield Rect(-30, 11, 60, 60, 10, stroke="good", stroke_width=2.5)
    yield tile(top, (0, 41), 52)
    if top.known:
        yield Text((0, 82), f"{top.rotation}°", size=13)
