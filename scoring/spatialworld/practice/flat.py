"""A furnished flat from a seed."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from scoring.spatialworld.practice import rooms as shell
from scoring.spatialworld.practice.catalogue import CLUTTER, DIRTY, FURNITURE, ITEMS, Piece
from scoring.spatialworld.scenes.procthor import basin_of
from scoring.spatialworld.world.house import House, Obstacle, Room
from scoring.spatialworld.world.plan import Bounds, Point, ahead, cut_doorways, edges
from scoring.spatialworld.world.things import Box, Thing, Vector, at_height, in_plan

TRIES = 60
OFF_THE_WALL, ELBOW_ROOM, STANDING_ROOM, LEG_ROOM = 0.06, 0.08, 0.75, 0.45


class CrampedError(Exception):
    """The furniture does not fit as it was begun."""


def make_flat(random: Random, room_count: int) -> House:
    """May raise `CrampedError`."""
    rooms = shell.lay_out(random, room_count)
    doors = [*shell.inside_doors(random, rooms), shell.front_door(random, rooms)]
    doorways = [Bounds.around(door.span) for door in doors]
    kept_free = [_across(doorway, 1.1) for doorway in doorways]
    things = [thing for name, area in rooms.items() for thing in _furnish(random, name, area, kept_free)]
    standing = [thing for thing in things if not thing.parents]
    tall = [thing.box.footprint.grown(0.15) for thing in things if thing.box.high[1] > shell.SILL + 0.1]
    gaps = [door.span for door in doors if not door.shut]
    sides = (side for area in rooms.values() for side in edges(area.corners))
    return House(
        things=(*things, *(basin_of(thing) for thing in things if thing.type == "Sink")),
        rooms=tuple(Room(name, area.corners) for name, area in rooms.items()),
        walls=tuple(cut_doorways(sides, gaps, 0.01)),
        doors=tuple(doors),
        windows=tuple(shell.windows(random, rooms, [*tall, *doorways])),
        obstacles=tuple(Obstacle(thing.box.footprint.corners, owner=thing.id) for thing in standing),
        height=2.6,
    )


def _across(doorway: Bounds, depth: float) -> Bounds:
    """The floor on both sides of a doorway."""
    x, z = (0.15, depth) if doorway.width > doorway.depth else (depth, 0.15)
    return Bounds(doorway.west - x, doorway.south - z, doorway.east + x, doorway.north + z)


def _furnish(random: Random, room: str, area: Bounds, doorways: list[Bounds]) -> Iterator[Thing]:
    solid: list[Bounds] = []
    kept_free = list(doorways)
    placed: list[tuple[Piece, Thing]] = []
    for piece in FURNITURE[room]:
        for _ in range(TRIES):
            group = _against_a_wall(random, piece, area)
            taken = Bounds.around(corner for _, thing in group for corner in thing.box.footprint.corners)
            front = _front_of(group[-1][1])
            if not any(map(taken.grown(ELBOW_ROOM).overlaps, solid + kept_free)) and not any(
                map(front.overlaps, solid)
            ):
                break
        else:
            raise CrampedError
        solid.append(taken)
        kept_free.append(front)
        placed += group
    loads = {piece.type: piece.carries.split() for piece, _ in placed}
    surfaces = [piece.type for piece, _ in placed if piece.takes_clutter]
    for item in random.sample(CLUTTER[room], len(CLUTTER[room])):
        loads[min(surfaces, key=lambda name: len(loads[name]))].append(item)
    for piece, thing in placed:
        yield thing
        yield from _set_out(random, loads[piece.type], piece, thing)


def _against_a_wall(random: Random, piece: Piece, area: Bounds) -> list[tuple[Piece, Thing]]:
    yaw, (width, _, depth) = random.choice((0, 90, 180, 270)), piece.size
    along, across = (area.width, area.depth) if yaw % 180 == 0 else (area.depth, area.width)
    slack = (along - width) / 2 - ELBOW_ROOM
    # Furniture likes corners and the middles of walls.
    offset = random.choice((-slack, slack, 0, random.uniform(-slack, slack), random.uniform(-slack, slack)))
    centre = ahead(ahead(area.centre, yaw + 90, offset), yaw, OFF_THE_WALL + (depth - across) / 2)
    group = [(piece, _thing(piece.type, piece.size, piece.can, at_height(centre, 0), yaw))]
    if other := piece.before_it:
        spot = ahead(centre, yaw, (depth + other.size[2]) / 2 + LEG_ROOM)
        group.append((other, _thing(other.type, other.size, other.can, at_height(spot, 0), yaw)))
    return group


def _front_of(thing: Thing) -> Bounds:
    area = thing.box.footprint
    edge: Point = area.nearest(ahead(area.centre, thing.yaw, area.width + area.depth))
    middle = ahead(edge, thing.yaw, STANDING_ROOM / 2)
    return Bounds(*middle, *middle).grown(STANDING_ROOM / 2)


def _set_out(random: Random, items: list[str], piece: Piece, under: Thing) -> Iterator[Thing]:
    """In a row along the piece, evenly spaced."""
    width, height, depth = piece.size
    gap = (width - sum(ITEMS[item][0][0] for item in items)) / (len(items) + 1)
    reached = -width / 2
    for item in random.sample(items, len(items)):
        size, can = ITEMS[item]
        across = reached + gap + size[0] / 2
        reached = across + size[0] / 2
        room_behind = (depth - size[2]) / 2
        back = room_behind * (0.7 if item in ("Faucet", "Pillow") else random.uniform(-0.4, 0.4))
        spot = ahead(ahead(in_plan(under.position), under.yaw + 90, across), under.yaw, -back)
        thing = _thing(item, size, can, at_height(spot, height * 0.6 if under.is_shut else height), under.yaw)
        yield replace(thing, parents=(under.id,)).with_state("isDirty", item in DIRTY)


def _thing(kind: str, size: Vector, can: str, foot: Vector, yaw: float) -> Thing:
    width, height, depth = size
    centre = at_height(in_plan(foot), foot[1] + height / 2)
    box = Box(centre, size if yaw % 180 == 0 else (depth, height, width))
    return Thing(id=f"{kind}|1", type=kind, box=box, position=centre, yaw=yaw, can=frozenset(can.split()))
