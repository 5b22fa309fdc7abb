"""Which way an object faces, and how large it is along its own axes. A scene gives only an upright box."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from scoring.spatialworld.view.mesh import Array, axes
from scoring.spatialworld.view.shapes.catalogue import shape_of
from scoring.spatialworld.view.shapes.parts import Front
from scoring.spatialworld.world.house import GRID, House, Room
from scoring.spatialworld.world.plan import ROUNDING, Bounds
from scoring.spatialworld.world.things import Thing, Vector, in_plan

SHELL = frozenset({"floor", "wall", "ceiling", "door", "doorjamb"})
"""Objects that the house's own walls and floors stand for."""
THINNEST = 0.012  # metres: a card or a knife is drawn this thick
SQUARE = 1.2  # sides closer than this ratio do not tell the front from the side
ASKEW = 3  # degrees
WIDTH_SHARES = {Front.BROAD: 0.7, Front.END: 0.4}


class Stance(NamedTuple):
    yaw: float
    size: Vector


def kinds_in(words: str) -> frozenset[str]:
    return frozenset(words.split())


def kind_of(thing: Thing) -> str:
    return thing.type.lower()


def standing_places(house: House, room: Room) -> Array:
    """Points on a grid, as rows of x and z, at which a body fits."""
    if house.cells:
        return np.array(house.walkable)
    west, south, east, north = area = Bounds.around(room.outline)
    x, z = (axis.ravel() for axis in np.meshgrid(np.arange(west, east, GRID), np.arange(south, north, GRID)))
    free = shapely.contains_xy(room.shape, x + ROUNDING, z + ROUNDING)  # a shared side goes to one room
    for bounds, _ in house.barriers:
        if bounds.overlaps(area):
            free &= (x <= bounds.west) | (x >= bounds.east) | (z <= bounds.south) | (z >= bounds.north)
    return np.column_stack([x[free], z[free]])


def stance_of(thing: Thing, places: Array, yaw_known: bool) -> Stance:
    """Without a yaw to trust, the front is the side with the most floor before it."""
    yaw, (width, height, depth) = _upright(thing)
    turns = [
        Stance(yaw + 90 * n, (depth, height, width) if n % 2 else (width, height, depth)) for n in range(4)
    ]
    front = shape_of(kind_of(thing)).front
    if front is Front.BROAD:
        turns = [turn for turn in turns if turn.size[0] * SQUARE >= turn.size[2]]
    elif front is Front.END:
        turns = [turn for turn in turns if turn.size[2] * SQUARE >= turn.size[0]]
    if front is Front.ANY or (yaw_known and turns[0].yaw == yaw):
        return turns[0]
    return max(turns, key=lambda turn: _floor_before(thing, turn, places))


def _upright(thing: Thing) -> Stance:
    """The box that, turned by the object's yaw, would fill its upright box."""
    across, height, along = (max(side, THINNEST) for side in thing.box.size)
    yaw = thing.yaw
    if abs(yaw - 90 * round(yaw / 90)) < ASKEW:
        yaw = 90 * round(yaw / 90)
    cos, sin = abs(math.cos(math.radians(yaw))), abs(math.sin(math.radians(yaw)))
    if abs(determinant := cos * cos - sin * sin) > 0.15:
        width, depth = (across * cos - along * sin) / determinant, (along * cos - across * sin) / determinant
        if min(width, depth) > THINNEST / 2:
            return Stance(yaw, (round(max(width, THINNEST), 4), height, round(max(depth, THINNEST), 4)))
        return Stance(0, (across, height, along))
    # Near 45° the box gives only the sum of the two sides.
    both, share = (across + along) / (cos + sin), WIDTH_SHARES.get(shape_of(kind_of(thing)).front, 0.5)
    return Stance(yaw, (both * share, height, both * (1 - share)))


def _floor_before(thing: Thing, stance: Stance, places: Array) -> float:
    right, _, forward = axes(stance.yaw)[:, ::2]
    offsets = places - in_plan(thing.box.centre)
    gaps = offsets @ forward - stance.size[2] / 2
    aside = np.maximum(np.abs(offsets @ right) - stance.size[0] / 2, 0)
    return float(np.sum((gaps > 0) * np.exp(-2 * np.abs(gaps) - 6 * aside)))
