"""A level at its start, left alone for three seconds, and played by a script."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from scoring.core.level import Picture
from scoring.core.values import Record, counted
from scoring.cutrope import inventory
from scoring.cutrope.draw import art
from scoring.cutrope.draw.pens import rounded
from scoring.cutrope.draw.scene import Layer, Strand, figures, strands
from scoring.cutrope.draw.view import View
from scoring.cutrope.engine.geometry import Point, distance, plus
from scoring.cutrope.engine.pieces import Piece
from scoring.cutrope.engine.ropes import Rope
from scoring.cutrope.engine.units import FRAME_RATE
from scoring.cutrope.engine.world import World
from scoring.cutrope.rules import read_commands
from scoring.cutrope.run import Run
from scoring.drawing import Circle, Drawing, Group, Line, Shape

IDLE_SECONDS = 3
CLIP_STARTS_AT = FRAME_RATE  # The published clips begin about a second after the level opens.
SHORTEST_STEP = 4
"""A trail leaves out smaller moves, so that a candy that hangs still adds nothing to a picture."""
MARKER_GAP = 40
MOST_LINES_NAMED = 3


class Trails:
    """Where the candy and its halves have been. A trail breaks where the candy goes through a hat."""

    def __init__(self) -> None:
        self._lines: list[list[Point]] = []
        self._open: dict[Piece, list[Point]] = {}

    def extend(self, world: World) -> None:
        for piece in world.pieces:
            if piece.in_hat:
                self._open.pop(piece, None)
            elif piece not in self._open:
                self._open[piece] = [piece.at]
                self._lines.append(self._open[piece])
            elif distance(self._open[piece][-1], piece.at) >= SHORTEST_STEP:
                self._open[piece].append(piece.at)

    def nearest_to(self, goal: Point) -> Point | None:
        points = (point for line in self._lines for point in line)
        return min(points, key=lambda point: distance(point, goal), default=None)

    def shapes(self, *, width: float) -> list[Shape]:
        return [Line(line, stroke="pink", stroke_width=width) for line in self._lines if len(line) > 1]


def cover(world: World) -> Drawing:
    """Nothing is simulated, so a list of levels is quick to draw."""
    return View.of(world).drawing(
        _opening(world), f"A candy and its target, with {inventory.contents(world)}"
    )


def stills(layout: Record) -> list[Picture]:
    run = Run(layout)
    world = run.world
    pictures = [Picture("start", "The level at its start", cover(world))]
    for second in range(1, IDLE_SECONDS + 1):
        trails = Trails()
        for _ in range(FRAME_RATE):
            run.step()
            trails.extend(world)
        caption = f"After {counted(second, 'second')} with no commands"
        shapes = [*trails.shapes(width=2), *_scene(world, list(strands(world)))]
        pictures.append(Picture(f"second-{second}", caption, View.of(world).drawing(shapes, caption)))
    return pictures


def clip(layout: Record, frames: int) -> list[Drawing]:
    """Our version of a published clip: the game's whole screen, with nobody playing."""
    run, drawings = Run(layout), []
    world, steps = run.world, 0
    for number in range(frames):
        while steps < CLIP_STARTS_AT + round(number * IDLE_SECONDS * FRAME_RATE / (frames - 1)):
            run.step()
            steps += 1
        shapes = _scene(world, list(strands(world)))
        drawings.append(View.of(world).on_screen(shapes, f"Frame {number + 1} of the level left alone"))
    return drawings


def answer(layout: Record, script: str) -> Drawing:
    """The start of the level, under the candy's path. Line numbers mark where the commands fired."""
    run = Run(layout, read_commands(script))
    opening, trails, places = _opening(run.world), Trails(), []
    stars = [(star, star.at) for star in run.world.stars]
    for world in run.frames():
        trails.extend(world)
        places.append(world.pieces[0].at if world.pieces else None)
    fired = [
        (command.line, place)
        for command, frame in zip(run.script.commands, run.script.started_in, strict=False)
        if (place := places[frame])
    ]
    world = run.world
    rings = [Circle(start, 42, stroke="good", stroke_width=5) for star, start in stars if star.collected]
    description = (
        f"The candy’s path, which collects {counted(world.stars_collected, 'star')} "
        f"and {'reaches' if world.eaten_in else 'misses'} the target"
    )
    return View.of(world).drawing([*opening, *trails.shapes(width=4), *rings, *_markers(fired)], description)


def aftermath(layout: Record, script: str) -> list[Shape]:
    """To lay over a run's last frame: the candy's path and, after a miss, where it came nearest."""
    run, trails = Run(layout, read_commands(script)), Trails()
    for world in run.frames():
        trails.extend(world)
    shapes, target = trails.shapes(width=4), run.world.target.at
    if run.world.eaten_in or not (nearest := trails.nearest_to(target)):
        return shapes
    return [
        *shapes,
        Line([nearest, target], stroke="bad", stroke_width=4, dashed=True),
        Circle(nearest, 31, stroke="bad", stroke_width=5),
        Group(art.badge("nearest", "bad"), at=plus(nearest, (0, -60)), scale=1.3),
    ]


def _markers(fired: Sequence[tuple[int, Point]]) -> Iterator[Shape]:
    """Commands that fired close together share one marker."""
    lines_at: dict[Point, list[int]] = defaultdict(list)
    for line, place in fired:
        lines_at[next((near for near in lines_at if distance(near, place) < MARKER_GAP), place)].append(line)
    for place, lines in lines_at.items():
        label = (
            ", ".join(map(str, lines)) if len(lines) <= MOST_LINES_NAMED else f"{lines[0]} ... {lines[-1]}"
        )
        yield Circle(place, 9, fill="paper", stroke="accent", stroke_width=5)
        yield Group(art.badge(f"line {label}", "accent"), at=plus(place, (0, 32)), scale=0.85)


def _opening(world: World) -> list[Shape]:
    return _scene(world, [Strand(rope, _sagging(rope), cut=False) for rope in world.ropes])


def _sagging(rope: Rope) -> list[Point]:
    """A new rope is squeezed into a straight line. Show its length as it would hang."""
    start, end = rope.anchor.at, rope.load.at
    sag = 0.6 * math.sqrt(max(rope.rest_length**2 - distance(start, end) ** 2, 0))
    return [start, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2 + sag), end]


def _scene(world: World, ropes: Sequence[Strand]) -> list[Shape]:
    layers: dict[Layer, list[Shape]] = {layer: [] for layer in Layer}
    layers[Layer.ROPES] = [art.rope(rounded(rope.points), cut=rope.cut) for rope in ropes]
    for figure in figures(world):
        layers[figure.layer].append(Group(figure.sprite.shapes(), at=figure.at, turn=figure.turn))
    del layers[Layer.BOXES]
    return [shape for shapes in layers.values() for shape in shapes]
