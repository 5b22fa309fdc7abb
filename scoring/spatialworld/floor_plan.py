"""A home from above, with north (+z) at the top: its rooms and furniture, and the ways taken through it."""

from collections.abc import Iterable, Iterator
from itertools import compress, pairwise

import shapely

from scoring.core.values import counted
from scoring.drawing import Circle, Drawing, Group, Line, Point, Polygon, Rect, Shape, Text
from scoring.spatialworld.aliases import spoken, thor_names
from scoring.spatialworld.draw import HEIGHT, MAP_HEIGHT, WIDTH, footer
from scoring.spatialworld.play.run import Run
from scoring.spatialworld.world.base import Body
from scoring.spatialworld.world.home import HomeWorld
from scoring.spatialworld.world.house import House, Room
from scoring.spatialworld.world.plan import Bounds
from scoring.spatialworld.world.things import Thing, in_plan

MARGIN, LETTER_WIDTH = 24, 0.56
SMALLEST_FURNITURE, LOWEST_FURNITURE, HIGHEST_FURNITURE = 0.08, 0.1, 1.2
ROOM_COLOURS = {"Kitchen": "yellow", "LivingRoom": "good", "Bedroom": "violet", "Bathroom": "teal"}
AGENT_COLOURS = {1: "accent", 2: "pink"}
ARROW = ((0, -11), (8, 8), (0, 4), (-8, 8))


class _Sheet:
    """Shapes in pixels, and labels that keep clear of each other."""

    def __init__(self, house: House) -> None:
        area = house.bounds.grown(0.01)
        self.zoom = min((WIDTH - 2 * MARGIN) / area.width, (MAP_HEIGHT - 2 * MARGIN) / area.depth)
        self.centre = area.centre
        self.shapes: list[Shape] = []
        self.labels: list[Shape] = []
        self.occupied: list[Bounds] = []
        self.trail_areas: list[Bounds] = []

    def pixel(self, point: Point) -> Point:
        x, z = point[0] - self.centre[0], point[1] - self.centre[1]
        return round(WIDTH / 2 + x * self.zoom, 1), round(MAP_HEIGHT / 2 - z * self.zoom, 1)

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        return list(map(self.pixel, points))

    def frame(self, area: Bounds) -> Bounds:
        return Bounds.around(self.pixels(area.corners))

    def claim(self, space: Bounds) -> bool:
        if free := not any(map(space.overlaps, self.occupied)):
            self.occupied.append(space)
        return free

    def label(self, text: str, places: Iterable[Point], colour: str, *, backed: bool = False) -> None:
        """At the first of some places that is free, if any is."""
        half = LETTER_WIDTH * 11 * len(text) / 2 + 5
        for x, y in places:
            if self.claim(Bounds(x - half, y - 8, x + half, y + 8)):
                if backed:
                    self.labels.append(Rect(x - half, y - 8, 2 * half, 16, 8, fill="paper", stroke=colour))
                self.labels.append(Text((x, y), text, size=11, fill=colour, bold=True))
                return

    def name(self, frame: Bounds, text: str) -> None:
        """Within a piece of furniture, along its length if it does not fit across."""
        length = LETTER_WIDTH * 10 * len(text) - 2
        for turn, along, across in ((0, frame.width, frame.depth), (-90, frame.depth, frame.width)):
            x, y = frame.centre
            half_x, half_y = (5, length / 2) if turn else (length / 2, 5)
            if (
                along > length
                and across > 12
                and self.claim(Bounds(x - half_x, y - half_y, x + half_x, y + half_y))
            ):
                self.labels.append(Group([Text((0, 0), text, size=10, fill="muted")], at=(x, y), turn=turn))
                break
        self.occupied.append(frame.grown(-1))

    def arrow(self, body: Body, fill: str) -> None:
        at = self.pixel(body.at)
        self.occupied.append(Bounds(*at, *at).grown(11))
        self.labels.append(Group([Polygon(ARROW, fill=fill, stroke="paper")], at=at, turn=body.yaw))


def scene(world: HomeWorld) -> Drawing:
    """It leaves out the small objects, so it says nothing of where the goal lies."""
    sheet = _Sheet(world.house)
    for body in world.bodies.values():
        sheet.arrow(body, "ink")
    rooms = world.house.rooms
    size = counted(len(rooms), "room") if len(rooms) > 1 else f"A {spoken(rooms[0].type)}"
    shading = ", clear where one can stand" if world.house.cells else ""
    return _finish(sheet, world, f"{size}{shading}. The arrow is the start")


def route(
    run: Run[HomeWorld], name: str, *, colour: str = "accent", golden: Run[HomeWorld] | None = None
) -> Drawing:
    sheet = _Sheet(run.world.house)
    if golden:
        sheet.shapes.append(Line(sheet.pixels(golden.trail(1)), stroke="yellow", stroke_width=8))
    _trails(sheet, run, AGENT_COLOURS | {1: colour})
    failed = sum(mark.failure is not None for mark in run.marks)
    caption = f"{name.capitalize()}: {counted(len(run.marks), 'step')}"
    caption += f", {failed} failed (red)" if failed else ""
    caption += ". Green rings are uses" if any(mark.step.action.objects for mark in run.marks) else ""
    return _finish(sheet, run.world, caption + (". Yellow is the reference" if golden else ""))


def progress(run: Run[HomeWorld], wanted: set[str]) -> Drawing:
    """With a dot on each object of the wanted types."""
    sheet = _Sheet(run.world.house)
    _trails(sheet, run, AGENT_COLOURS)
    for thing in run.world.things.values():
        if not thing.gone and "isPickedUp" not in thing.states and wanted & thor_names(thing.type):
            x, y = sheet.pixel(in_plan(thing.box.centre))
            sheet.shapes.append(Circle((x, y), 5, fill="good", stroke="paper", stroke_width=1.5))
            sheet.label(spoken(thing.type), [(x, y - 15), (x, y + 15)], "good", backed=True)
    return _finish(sheet, run.world, "Green dots are the objects that the goal names")


def _trails(sheet: _Sheet, run: Run[HomeWorld], colours: dict[int, str]) -> None:
    for agent, body in run.world.bodies.items():
        trail, colour = sheet.pixels(run.trail(agent)), colours[agent]
        sheet.shapes += [Line(trail, stroke=colour, stroke_width=3)] if len(set(trail)) > 1 else []
        sheet.shapes += [Circle(stop, 2.5, fill="paper", stroke=colour) for stop in dict.fromkeys(trail)]
        sheet.shapes.append(Circle(trail[0], 5, fill="ink", stroke="paper"))
        sheet.arrow(body, colour)
    sheet.trail_areas += [
        Bounds.around(sheet.pixels(leg)).grown(4)
        for agent in run.starts
        for leg in pairwise(run.trail(agent))
    ]
    for mark in run.marks:
        if mark.failure or mark.step.action.objects:
            ring = "bad" if mark.failure else "good"
            sheet.shapes.append(
                Circle(sheet.pixel(mark.at), 9 if mark.failure else 13, stroke=ring, stroke_width=2)
            )


def _finish(sheet: _Sheet, world: HomeWorld, caption: str) -> Drawing:
    house = world.house
    ground = [
        *_floors(sheet, house),
        *_furniture(sheet, house),
        *_walkable(sheet, house),
        *_walls(sheet, house),
    ]
    sheet.occupied += sheet.trail_areas
    if len(house.rooms) > 1:
        for room in house.rooms:
            sheet.label(spoken(room.type).upper(), _places_in(sheet, room), "ink")
    shapes = [*ground, *sheet.shapes, *sheet.labels, *footer(sheet.zoom, caption)]
    return Drawing(WIDTH, HEIGHT, shapes, f"A floor plan. {caption}.")


def _floors(sheet: _Sheet, house: House) -> Iterator[Shape]:
    for room in house.rooms:
        yield Polygon(
            sheet.pixels(room.outline), fill=ROOM_COLOURS.get(room.type, "muted"), fill_opacity=0.16
        )


def _walkable(sheet: _Sheet, house: House) -> Iterator[Shape]:
    for area in map(sheet.frame, house.walkable_strips):
        yield Rect(area.west, area.south, area.width, area.depth, fill="paper", stroke="paper")


def _furniture(sheet: _Sheet, house: House) -> Iterator[Shape]:
    things = sorted(
        (one for one in house.things if _is_furniture(one, house)), key=lambda one: one.box.high[1]
    )
    frames = [(thing, sheet.frame(area)) for thing in things for area in _areas(thing, house)]
    for _, frame in frames:
        yield Rect(frame.west, frame.south, frame.width, frame.depth, 3, fill="tile", stroke="muted")
    for thing, frame in reversed(frames):
        sheet.name(frame, spoken(thing.type))


def _areas(thing: Thing, house: House) -> list[Bounds]:
    """An L-shaped counter is drawn as its arms."""
    arms = [Bounds.around(one.outline).grown(0.1) for one in house.obstacles if one.owner == thing.id]
    return arms if len(arms) > 1 else [thing.box.footprint]


def _is_furniture(thing: Thing, house: House) -> bool:
    area, low, high = thing.box.footprint, thing.box.low[1] - house.floor, thing.box.high[1] - house.floor
    if "pickupable" in thing.can or thing.type in ("Floor", "Drawer", "Shelf", "closetdrawer", "SinkBasin"):
        return False
    return (
        area.width * area.depth > SMALLEST_FURNITURE and high > LOWEST_FURNITURE and low < HIGHEST_FURNITURE
    )


def _walls(sheet: _Sheet, house: House) -> Iterator[Shape]:
    for wall in house.walls:
        yield Line(
            sheet.pixels(wall), stroke="muted" if house.cells else "ink", stroke_width=2 if house.cells else 4
        )
    for window in house.windows:
        yield Line(sheet.pixels(window.span), stroke="teal", stroke_width=4)
        yield Line(sheet.pixels(window.span), stroke="paper", stroke_width=1.5)
    for door in house.doors:
        for leaf in (door.span,) if door.shut else door.leaves:
            yield Line(sheet.pixels(leaf), stroke="brown", stroke_width=5 if door.shut else 2)


def _places_in(sheet: _Sheet, room: Room) -> list[Point]:
    """Places for a room's name that keep it within the walls, the most central first."""
    area, shares = Bounds.around(room.outline), [index / 12 for index in range(1, 12)]
    half = LETTER_WIDTH * 11 * (len(room.type) + 3) / 2 / sheet.zoom
    grid = [(area.west + x * area.width, area.south + z * area.depth) for x in shares for z in shares]
    names = shapely.linestrings([[(x - half, z), (x + half, z)] for x, z in grid])
    inside = compress(grid, shapely.contains_properly(room.shape, names))
    middle_x, middle_z = area.centre
    return sheet.pixels(sorted(inside, key=lambda point: abs(point[0] - middle_x) + abs(point[1] - middle_z)))
