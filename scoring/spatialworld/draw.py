"""A city task from above: start, goal and paths. The map is turned so that the agent starts facing up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import shapely

from scoring.drawing import Circle, Drawing, Line, Point, Polygon, Rect, Shape, Text
from scoring.spatialworld.geometry import Position
from scoring.spatialworld.goals.outdoor import Destination
from scoring.spatialworld.motion import Pose
from scoring.spatialworld.world.city import plan_point
from scoring.spatialworld.world.plan import Bounds, corners_of
from scoring.spatialworld.world.town import DRIVING, Town

WIDTH, HEIGHT = 640, 480
FOOTER = 44
MAP_HEIGHT = HEIGHT - FOOTER
MARGIN = 46
CLOSEST_ZOOM = 16  # pixels to a metre
SMALLEST_SQUARE = 36  # pixels


@dataclass(frozen=True, slots=True)
class _View:
    heading: float
    centre: Point
    zoom: float

    @classmethod
    def around(cls, goal: Destination, start: Pose | None, positions: Sequence[Position]) -> Self:
        heading = start.heading if start else -90
        shown = [*positions, start.position] if start else positions
        points = [_turned(position, heading) for position in shown]
        for x, y in (_turned(corner, heading) for corner in goal.corners):
            points += [(x - goal.radius, y - goal.radius), (x + goal.radius, y + goal.radius)]
        xs, ys = zip(*points, strict=True)
        across, down = max(xs) - min(xs), max(ys) - min(ys)
        zoom = min((WIDTH - 2 * MARGIN) / across, (MAP_HEIGHT - 2 * MARGIN) / down, CLOSEST_ZOOM)
        return cls(heading, (min(xs) + across / 2, min(ys) + down / 2), zoom)

    def pixel(self, position: Position) -> Point:
        (x, y), (centre_x, centre_y) = _turned(position, self.heading), self.centre
        return WIDTH / 2 + (x - centre_x) * self.zoom, MAP_HEIGHT / 2 + (y - centre_y) * self.zoom


def task(
    goal: Destination, start: Pose | None, golden: Sequence[Position] = (), *, town: Town | None = None
) -> Drawing:
    view = _View.around(goal, start, golden)
    if golden:
        caption = f"{'The' if town else 'In empty space, the'} golden actions end {_gap(goal, golden[-1])}"
    elif start:
        caption = f"The agent starts {_gap(goal, start.position)}"
    else:
        caption = "The goal. The task gives no start"
    return _scene(view, goal, start, list(_route(view, golden, "amber")), caption, town)


def answer(
    goal: Destination,
    start: Pose | None,
    path: Sequence[Position],
    stated_end: Position | None,
    golden: Sequence[Position],
    *,
    town: Town | None = None,
) -> Drawing:
    """`path` is reckoned from the actions. An end that the answer states counts instead of the path's."""
    end = stated_end or path[-1]
    view = _View.around(goal, start, [*path, *golden, end])
    reached = goal.reached_at(goal.distance_from(end))
    shapes: list[Shape] = []
    if golden:
        shapes.append(Line([view.pixel(position) for position in golden], stroke="yellow", stroke_width=7))
        shapes += _key(0, "golden path", "yellow", 7)
    if path:
        shapes += [*_route(view, path, "accent"), *_key(1 if golden else 0, "this answer", "accent", 3)]
    if not reached:
        miss = [view.pixel(end), view.pixel(goal.nearest(end[: len(goal.axes)]))]
        shapes.append(Line(miss, stroke="bad", stroke_width=2, dashed=True))
    shapes.append(
        Circle(view.pixel(end), 8, fill="good" if reached else "bad", stroke="paper", stroke_width=2)
    )
    caption = f"The {'final state is' if stated_end else 'actions end'} {_gap(goal, end)}"
    return _scene(view, goal, start, shapes, caption, town)


def _scene(
    view: _View, goal: Destination, start: Pose | None, paths: list[Shape], caption: str, town: Town | None
) -> Drawing:
    through = start.position if start else goal.corners[0]
    ground = _roads(view, through, town) if town else _grid(view, through)
    shapes = [*ground, *_goal(view, goal), *paths]
    if start:
        x, y = view.pixel(start.position)
        arrow = [(x, y - 13), (x + 10, y + 10), (x, y + 5), (x - 10, y + 10)]
        shapes += [Polygon(arrow, fill="ink", stroke="paper"), Text((x, y + 25), "start", size=16, bold=True)]
    return Drawing(WIDTH, HEIGHT, [*shapes, *footer(view.zoom, caption)], f"A map from above. {caption}.")


def _grid(view: _View, through: Position) -> Iterator[Shape]:
    pitch = _round_length(view.zoom) * view.zoom
    left, top = (coordinate % pitch for coordinate in view.pixel(through))
    for x in (left + pitch * index for index in range(math.ceil((WIDTH - left) / pitch))):
        yield Line([(x, 0), (x, MAP_HEIGHT)], stroke="grid")
    for y in (top + pitch * index for index in range(math.ceil((MAP_HEIGHT - top) / pitch))):
        yield Line([(0, y), (WIDTH, y)], stroke="grid")


def _roads(view: _View, near: Position, town: Town) -> Iterator[Shape]:
    centre, page = plan_point(near), Bounds(0, 0, WIDTH, MAP_HEIGHT)
    lanes = []
    for lane in town.lanes_within(Bounds(*centre, *centre).grown((WIDTH + MAP_HEIGHT) / view.zoom)):
        pixels, width = [view.pixel(point[::-1]) for point in lane.points], lane.width * view.zoom
        if Bounds.around(pixels).grown(width).overlaps(page):
            lanes.append((lane, pixels, width))
    for lane, pixels, width in sorted(lanes, key=lambda entry: entry[0].type != "sidewalk"):
        yield Line(pixels, stroke="tile" if lane.type == "sidewalk" else "grid", stroke_width=width + 1)
    for lane, pixels, _ in lanes:
        if lane.type == DRIVING and not lane.junction:
            yield Line(pixels, stroke="paper", stroke_width=1.5, dashed=True)
    for pixel in filter(page.holds, (view.pixel(light[::-1]) for light in town.lights)):
        yield Circle(pixel, 4, fill="bad", stroke="ink", stroke_width=1.5)


def _goal(view: _View, goal: Destination) -> Iterator[Shape]:
    corners, reach = [view.pixel(corner) for corner in goal.corners], goal.radius * view.zoom
    within_reach = corners_of(shapely.MultiPoint(corners).convex_hull.buffer(reach))
    yield Polygon(within_reach, fill="good", fill_opacity=0.1, stroke="good", stroke_width=2)
    if len(corners) > 1:
        yield Polygon(corners, fill="good", fill_opacity=0.35, stroke="good", stroke_width=2)
    else:
        yield Circle(corners[0], 4, fill="good")
    xs, ys = zip(*corners, strict=True)
    above = ((min(xs) + max(xs)) / 2, min(ys) - reach - 15)
    yield Text(above, f"goal, {goal.radius:g} m", size=16, fill="good", bold=True)


def _route(view: _View, path: Sequence[Position], colour: str) -> Iterator[Shape]:
    stops = [view.pixel(position) for position in path]
    if len(stops) > 1:
        yield Line(stops, stroke=colour, stroke_width=3)
    for stop in dict.fromkeys(stops[1:]):
        yield Circle(stop, 3.5, fill="paper", stroke=colour, stroke_width=2)


def _key(row: int, label: str, colour: str, width: float) -> list[Shape]:
    y = 16 + 20 * row
    sample = Line([(14, y), (36, y)], stroke=colour, stroke_width=width)
    return [sample, Text((46, y), label, fill="muted", anchor="start")]


def _round_length(zoom: float) -> int:
    """The side of a grid square and of the scale bar, in metres."""
    sides: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(side for side in sides if side * zoom >= SMALLEST_SQUARE)


def footer(zoom: float, caption: str) -> Iterator[Shape]:
    middle, right, metres = MAP_HEIGHT + FOOTER / 2, WIDTH - 14, _round_length(zoom)
    left = right - metres * zoom
    yield Rect(0, MAP_HEIGHT, WIDTH, FOOTER, fill="tile")
    yield Text((14, middle), caption, size=15, anchor="start")
    bar = [(left, middle + 6), (left, middle + 12), (right, middle + 12), (right, middle + 6)]
    yield Line(bar, stroke="muted", stroke_width=1.5)
    yield Text((right, middle - 6), f"{metres:,} m", size=14, fill="muted", anchor="end")


def _gap(goal: Destination, position: Position) -> str:
    """A distance in words, with the height that a map cannot show. The drone's z points down."""
    words = f"{goal.distance_from(position):,.1f} m from the goal"
    if "z" in goal.axes and abs(below := position[2] - goal.corners[0][2]) >= 1:
        return f"{words}, {abs(below):,.1f} m {'below' if below > 0 else 'above'} it"
    return words


def _turned(position: Position, heading: float) -> Point:
    """A position as metres to the right of the heading, and against it."""
    cosine, sine = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    x, y = position[:2]
    return y * cosine - x * sine, -x * cosine - y * sine
