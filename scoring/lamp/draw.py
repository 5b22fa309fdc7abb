"""The arm, its walls and its target on squared paper. The view is fitted to what it has to show."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from shapely import LineString, box

from scoring.core.values import counted
from scoring.drawing import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text
from scoring.lamp.arm import Arm, Box, Pose

WIDTH, HEIGHT = 640, 480
MARGIN = 45
GRID = 40
STRIPE_GAP = 10
NIGHT, AMBER, ORANGE, WHITE = "#06233a", "#f59e0b", "#f97316", "#ffffff"


@dataclass(frozen=True, slots=True)
class _View:
    left: float
    top: float
    zoom: float

    @classmethod
    def around(cls, arm: Arm, pose: Pose) -> Self:
        corners = [corner for wall in arm.walls for part in wall.parts for corner in (part[:2], part[2:])]
        xs, ys = zip(*pose.joints, arm.target, *corners, strict=True)
        margin = 2 * (MARGIN + arm.light_radius / 2)
        zoom = min(WIDTH / (max(xs) - min(xs) + margin), HEIGHT / (max(ys) - min(ys) + margin), 1.6)
        return cls((min(xs) + max(xs) - WIDTH / zoom) / 2, (min(ys) + max(ys) + HEIGHT / zoom) / 2, zoom)

    def pixel(self, x: float, y: float) -> Point:
        return (x - self.left) * self.zoom, (self.top - y) * self.zoom


def puzzle(arm: Arm, start: Pose) -> Drawing:
    description = (
        f"An arm of {counted(len(arm.lengths), 'rod')}, its target and {counted(len(arm.walls), 'wall')}"
    )
    return _scene(arm, start, [f"{length:g}" for length in arm.lengths], description, judged=False)


def as_published(arm: Arm, start: Pose) -> Drawing:
    """The puzzle in the colours and shapes that the legend of SimVerse's prompt names."""
    view = _View.around(arm, start)
    joints = [view.pixel(*joint) for joint in start.joints]
    shapes = [
        Rect(0, 0, WIDTH, HEIGHT, fill=NIGHT),
        *_grid(view, lines="#1b4562", numbers="#9cc3dd"),
        Circle(view.pixel(0, 0), 3, fill=WHITE),
        *(shape for wall in arm.walls for part in wall.parts for shape in _striped(part, view)),
        Circle(joints[-1], arm.light_radius * view.zoom, fill="#fde047", fill_opacity=0.35),
        Line(joints, stroke=WHITE, stroke_width=4),
        *_beside_rods(joints, [f"{length:g}" for length in arm.lengths], WHITE),
        Polygon(_diamond(joints[0]), fill=ORANGE),
        *(Circle(joint, 6, fill="#38a3f8") for joint in joints[1:-1]),
        Circle(joints[-1], 8, fill="#fde047"),
        Circle(view.pixel(*arm.target), 7, fill=ORANGE),
    ]
    return Drawing(WIDTH, HEIGHT, shapes, puzzle(arm, start).description)


def _striped(part: Box, view: _View) -> Iterator[Shape]:
    (left, top), (right, bottom) = view.pixel(part.left, part.top), view.pixel(part.right, part.bottom)
    yield Rect(
        left, top, right - left, bottom - top, fill=AMBER, fill_opacity=0.2, stroke=AMBER, stroke_width=2
    )
    for diagonal in range(math.ceil((left + top) / STRIPE_GAP) * STRIPE_GAP, int(right + bottom), STRIPE_GAP):
        stripe = LineString([(diagonal - top, top), (diagonal - bottom, bottom)]) & box(
            left, top, right, bottom
        )
        yield Line([(x, y) for x, y, *_ in stripe.coords], stroke=AMBER)


def answer(arm: Arm, pose: Pose, angles: Sequence[int]) -> Drawing:
    labels = [f"{angle}°" for angle in angles]
    return _scene(arm, pose, labels, f"The arm at {', '.join(labels)}", judged=True)


def _scene(arm: Arm, pose: Pose, labels: list[str], description: str, *, judged: bool) -> Drawing:
    view = _View.around(arm, pose)
    bulb, target = view.pixel(*pose.joints[-1]), view.pixel(*arm.target)
    light = "good" if judged and pose.solved else "yellow"
    miss = (
        [Line([bulb, target], stroke="bad", stroke_width=2, dashed=True)] if judged and not pose.lit else []
    )
    shapes = [
        *_grid(view),
        *_walls(arm, view, {wall for _, wall in pose.collisions if judged}),
        Circle(bulb, arm.light_radius * view.zoom, fill=light, fill_opacity=0.3, stroke=light),
        *miss,
        *_rods(pose, view, labels, {rod for rod, _ in pose.collisions if judged}),
        Circle(bulb, 9, fill=light, stroke="ink", stroke_width=2),
        Circle(target, 11, stroke="pink", stroke_width=3),
        Circle(target, 4, fill="pink"),
        Text((target[0], target[1] + 26), "target", fill="pink", size=16, bold=True),
    ]
    return Drawing(WIDTH, HEIGHT, shapes, description)


def _grid(view: _View, lines: str = "grid", numbers: str = "muted") -> Iterator[Shape]:
    pitch = GRID * math.ceil(0.9 / view.zoom)
    for x in range(math.ceil(view.left / pitch) * pitch, int(view.left + WIDTH / view.zoom), pitch):
        across, _ = view.pixel(x, 0)
        yield Line([(across, 0), (across, HEIGHT - 22)], stroke=lines, stroke_width=1 if x else 2.5)
        if 40 < across < WIDTH - 16:
            yield Text((across, HEIGHT - 11), str(x), size=13, fill=numbers)
    for y in range(math.floor(view.top / pitch) * pitch, int(view.top - HEIGHT / view.zoom), -pitch):
        _, down = view.pixel(0, y)
        if 8 < down < HEIGHT - 24:
            yield Line([(38, down), (WIDTH, down)], stroke=lines, stroke_width=1 if y else 2.5)
            yield Text((33, down), str(y), size=13, fill=numbers, anchor="end")


def _walls(arm: Arm, view: _View, hit: set[str]) -> Iterator[Shape]:
    for wall in arm.walls:
        outlines = [
            [view.pixel(*corner) for corner in ((left, bottom), (right, bottom), (right, top), (left, top))]
            for left, bottom, right, top in wall.parts
        ]
        colour = "bad" if wall.id in hit else "muted"
        # Outlines first and fills over them, so that a wall's parts read as one body.
        yield from (Polygon(outline, stroke=colour, stroke_width=4) for outline in outlines)
        yield from (Polygon(outline, fill="grid", stroke="grid", stroke_width=0.5) for outline in outlines)


def _rods(pose: Pose, view: _View, labels: list[str], blocked: set[int]) -> Iterator[Shape]:
    joints = [view.pixel(*joint) for joint in pose.joints]
    rods = list(pairwise(joints))
    for number, rod in enumerate(rods, 1):
        yield Line(rod, stroke="bad" if number in blocked else "accent", stroke_width=6)
    yield from _beside_rods(joints, labels, "ink")
    yield Polygon(_diamond(joints[0]), fill="ink")
    yield from (Circle(joint, 6, fill="paper", stroke="accent", stroke_width=3) for joint in joints[1:-1])


def _beside_rods(joints: list[Point], labels: list[str], colour: str) -> Iterator[Shape]:
    for ((x1, y1), (x2, y2)), label in zip(pairwise(joints), labels, strict=True):
        heading = math.atan2(y2 - y1, x2 - x1)
        beside = ((x1 + x2) / 2 + 27 * math.sin(heading), (y1 + y2) / 2 - 18 * math.cos(heading))
        yield Text(beside, label, size=16, fill=colour, bold=True)


def _diamond(centre: Point) -> list[Point]:
    x, y = centre
    return [(x - 13, y), (x, y - 13), (x + 13, y), (x, y + 13)]
