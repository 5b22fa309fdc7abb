"""The shell of a house: floors, ceiling, walls, doors and windows."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from scoring.spatialworld.view.mesh import Array, Finish, Mesh, axes, block, joined, painted, ribbon, sheet
from scoring.spatialworld.view.partitions import partitions
from scoring.spatialworld.view.shapes.build import build
from scoring.spatialworld.view.shapes.parts import BRASS, WHITE, Fit
from scoring.spatialworld.world.house import House, Opening
from scoring.spatialworld.world.plan import Point, Segment, ahead, bearing, between, corners_of
from scoring.spatialworld.world.things import at_height

# Faint stripes let a player judge how near a bare wall is.
WALLS = {
    "Kitchen": ("#faf0da", "#f6ebd2"),
    "LivingRoom": ("#ecf2e4", "#e6eddd"),
    "Bedroom": ("#efeaf6", "#e9e3f2"),
    "Bathroom": ("#e2f2f5", "#daedf1"),
}
PLAIN_WALL = ("#f2eee6", "#ede8df")
FLOORS = {"Kitchen": ("#dccfb9", Finish.TILES), "Bathroom": ("#c2d2d9", Finish.TILES)}
BOARDS = ("#d9b98f", Finish.BOARDS)
CEILING, DOOR, PANEL, OUT_OF_BOUNDS = "#f3f1ec", "#b98a5e", "#c99c70", "#a69f96"
SKIRTING, CORNICE, DOOR_FRAME, STRIPE = 0.1, 0.06, 0.06, 0.2


@lru_cache(maxsize=32)
def floor_of(house: House) -> Mesh:
    """Where a scene has no true walls, only the floor that can be walked on has its own colour."""
    pieces = []
    for room in house.rooms:
        colour, finish = FLOORS.get(room.type, BOARDS)
        triangles = shapely.constrained_delaunay_triangles(shapely.make_valid(room.shape))
        faces = [at_height(corner, house.floor) for corner in corners_of(triangles)]
        pieces.append(painted(faces, OUT_OF_BOUNDS if house.cells else colour, finish))
    colour, finish = FLOORS.get(house.rooms[0].type, BOARDS)
    pieces += [sheet(strip, house.floor + 0.002, colour, finish) for strip in house.walkable_strips]
    return joined([*pieces, sheet(house.bounds.grown(0.1), house.floor - 0.004, OUT_OF_BOUNDS)])


class Shell(NamedTuple):
    """Each wall, door and window, and a sphere round it."""

    meshes: list[Mesh]
    centres: Array
    radii: Array


@lru_cache(maxsize=32)
def walls_of(house: House) -> list[Segment]:
    """The walls that the scene gives, and those that it implies."""
    return sorted({(min(wall), max(wall)) for wall in (*house.walls, *partitions(house))})


def wall_colour(house: House, at: Point) -> str:
    return WALLS.get((house.room_at(at) or house.rooms[0]).type, PLAIN_WALL)[0]


@lru_cache(maxsize=32)
def shell_of(house: House) -> Shell:
    walls = walls_of(house)
    pieces = [
        sheet(house.bounds.grown(0.1), house.height, CEILING, Finish.GLOWING),
        *(joined([*_wall(house, wall, 0), _slab(wall, 0, SKIRTING, 0.03, WHITE)]) for wall in walls),
        *(joined(_doorway(house, door)) for door in house.doors),
        *map(_window, house.windows),
    ]
    meshes = [piece.placed((0, house.floor, 0)) for piece in pieces]
    centres, radii = zip(*(mesh.sphere() for mesh in meshes), strict=True)
    return Shell(meshes, np.array(centres), np.array(radii))


def _window(window: Opening) -> Mesh:
    glass = build("window", Fit((math.dist(*window.span), window.top - window.bottom, 0.12)))
    return glass.placed(
        at_height(between(*window.span, 0.5), window.bottom), axes(bearing(*window.span) + 90)
    )


def _wall(house: House, wall: Segment, bottom: float) -> Iterator[Mesh]:
    """One wall may run past several rooms."""
    line, corners = (
        shapely.LineString(wall),
        shapely.points([at for room in house.rooms for at in room.outline]),
    )
    cuts = line.project(corners[line.distance(corners) < 0.05], normalized=True).tolist()
    for start, end in pairwise(sorted({0.0, 1.0, *cuts})):
        if (end - start) * math.dist(*wall) > 0.001:
            yield from _plaster(house, (between(*wall, start), between(*wall, end)), bottom)
    yield _slab(wall, house.height - CORNICE, house.height, 0.06, WHITE)


def _plaster(house: House, wall: Segment, bottom: float) -> Iterator[Mesh]:
    """Each side that faces a room takes that room's colour."""
    for side in (bearing(*wall) - 90, bearing(*wall) + 90):
        if room := house.room_at(ahead(between(*wall, 0.5), side, 0.1)):
            start, end = (ahead(point, side, 0.002) for point in _lengthened(wall, 0.002))
            seams = np.linspace(start, end, math.ceil(math.dist(start, end) / STRIPE) + 1)
            stripes = ribbon(seams, bottom, seams, house.height)
            for parity, colour in enumerate(WALLS.get(room.type, PLAIN_WALL)):
                yield painted(stripes[parity::2], colour)


def _doorway(house: House, door: Opening) -> Iterator[Mesh]:
    start, end = _lengthened(door.span, DOOR_FRAME / 2)
    yaw = bearing(start, end)
    yield _slab((start, end), door.top - DOOR_FRAME / 2, door.top + DOOR_FRAME / 2, 0.12, WHITE)
    for post in ((start, ahead(start, yaw, DOOR_FRAME)), (ahead(end, yaw, -DOOR_FRAME), end)):
        yield _slab(post, 0, door.top, 0.12, WHITE)
    if not door.shut:
        yield from _wall(house, door.span, door.top)
    for leaf in (door.span,) if door.shut else door.leaves:
        yield _slab(leaf, 0.01, door.top - 0.03, 0.04, DOOR)
        inner = between(*leaf, 0.17), between(*leaf, 0.83)
        yield from (
            _slab(inner, door.top * low, door.top * high, 0.05, PANEL)
            for low, high in ((0.1, 0.42), (0.53, 0.9))
        )
        yield _slab((between(*leaf, 0.84), between(*leaf, 0.95)), 0.98, 1.01, 0.12, BRASS)


def _lengthened(span: Segment, metres: float) -> Segment:
    return ahead(span[0], bearing(*span), -metres), ahead(span[1], bearing(*span), metres)


def _slab(span: Segment, bottom: float, top: float, thickness: float, colour: str) -> Mesh:
    upright = block((-thickness / 2, bottom, 0), (thickness / 2, top, math.dist(*span)), colour)
    return upright.placed(at_height(span[0], 0), axes(bearing(*span)))
