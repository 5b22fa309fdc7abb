"""The rooms, doors and windows of a flat. Walls and the middles of doors lie on a half-metre lattice."""

from collections.abc import Iterator
from random import Random

from scoring.spatialworld.world.house import Opening
from scoring.spatialworld.world.plan import Bounds, Point, Segment, ahead, bearing, between, edges

LATTICE = 0.5
DOOR_WIDTH, DOOR_HEIGHT, LEAF = 1.0, 2.1, 0.85
WINDOW_WIDTH, SILL, LINTEL = 1.2, 1.0, 2.1

ROOM_ORDER = ("LivingRoom", "Kitchen", "Bedroom", "Bathroom")
ENTERED_FROM = {"Kitchen": "LivingRoom", "Bedroom": "LivingRoom", "Bathroom": "Bedroom"}


def lay_out(random: Random, count: int) -> dict[str, Bounds]:
    """The living room has the kitchen behind it and the bedroom beside it, in any of eight orientations."""

    def length(least: float, most: float) -> float:
        return _on_lattice(random, least, most)

    width, depth, wing, bedroom = length(4.5, 5.5), length(4, 5), length(3.5, 4.5), length(4, 4.5)
    back = depth + length(3.5, 4)
    areas = (
        Bounds(0, 0, width, depth),
        Bounds(width - length(4, width), depth, width, back),
        Bounds(width, 0, width + wing, bedroom),
        Bounds(width, bedroom, width + length(3, wing), min(back, bedroom + 3)),
    )
    flip_x, flip_z, swap = random.choice((-1, 1)), random.choice((-1, 1)), random.choice((-1, 1))
    return {
        name: Bounds.around(
            (x * flip_x, z * flip_z) if swap < 0 else (z * flip_z, x * flip_x) for x, z in area.corners
        )
        for name, area in zip(ROOM_ORDER[:count], areas, strict=False)
    }


def inside_doors(random: Random, rooms: dict[str, Bounds]) -> Iterator[Opening]:
    for name, area in rooms.items():
        if name in ENTERED_FROM:
            other = rooms[ENTERED_FROM[name]]
            start, end = other.nearest(area[:2]), other.nearest(area[2:])
            along, length = bearing(start, end), end[0] - start[0] + end[1] - start[1]
            span = _span(ahead(start, along, _on_lattice(random, 1, length - 1)), along, DOOR_WIDTH)
            inwards = next(yaw for yaw in (along + 90, along - 90) if area.holds(ahead(span[0], yaw, LEAF)))
            yield Opening(span, 0, DOOR_HEIGHT, leaves=((span[0], ahead(span[0], inwards, LEAF)),))


def front_door(random: Random, rooms: dict[str, Bounds]) -> Opening:
    span = random.choice(list(_outside_spans(rooms, "LivingRoom", DOOR_WIDTH)))
    return Opening(span, 0, DOOR_HEIGHT, shut=True)


def windows(random: Random, rooms: dict[str, Bounds], taken: list[Bounds]) -> Iterator[Opening]:
    """One for each room, in an outside wall, clear of whatever stands tall."""
    for name in rooms:
        spans = _outside_spans(rooms, name, WINDOW_WIDTH)
        if free := [span for span in spans if not any(map(Bounds.around(span).grown(0.2).overlaps, taken))]:
            yield Opening(random.choice(free), SILL, LINTEL)


def _outside_spans(rooms: dict[str, Bounds], name: str, width: float) -> Iterator[Segment]:
    others = [area for other, area in rooms.items() if other != name]
    for side in edges(rooms[name].corners):
        for share in (0.3, 0.5, 0.7):
            span = _span(between(*side, share), bearing(*side), width)
            if not any(map(Bounds.around(span).grown(0.1).overlaps, others)):
                yield span


def _span(middle: Point, along: float, width: float) -> Segment:
    return ahead(middle, along, -width / 2), ahead(middle, along, width / 2)


def _on_lattice(random: Random, least: float, most: float) -> float:
    return random.randint(round(least / LATTICE), round(most / LATTICE)) * LATTICE
