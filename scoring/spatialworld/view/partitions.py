"""Walls that AI2-THOR's scenes do not give, but imply: something has to hold up a picture or a switch."""

import math
from collections.abc import Iterator

import numpy as np

from scoring.spatialworld.view.mesh import Array, axes
from scoring.spatialworld.view.stance import kind_of, stance_of
from scoring.spatialworld.world.house import House
from scoring.spatialworld.world.plan import Point, Segment, ahead
from scoring.spatialworld.world.things import in_plan

HUNG = frozenset({"painting", "poster", "mirror", "window", "lightswitch"})
THICKEST, CLEARANCE, STEP, LONGEST = 0.25, 0.2, 0.1, 30


def partitions(house: House) -> Iterator[Segment]:
    """Each runs both ways from behind its object until it would cross the walkable floor or furniture."""
    if not house.cells:
        return
    places, inner = np.array(house.walkable), house.bounds.grown(-0.25)
    furniture = [thing.box.footprint.grown(-0.1) for thing in house.things if kind_of(thing) != "floor"]
    occupied = np.array([*house.walkable, *(footprint.centre for footprint in furniture)])

    def is_free(point: Point) -> bool:
        clear = np.abs(places - point).max(axis=1).min() > CLEARANCE
        return bool(clear) and house.bounds.holds(point) and not any(one.holds(point) for one in furniture)

    def end(middle: Point, yaw: float) -> Point:
        steps = next((n for n in range(LONGEST) if not is_free(ahead(middle, yaw, STEP * (n + 1)))), LONGEST)
        return ahead(middle, yaw, STEP * steps)

    for thing in house.things:
        if kind_of(thing) in HUNG:
            yaw, (_, _, depth) = stance_of(thing, places, yaw_known=False)
            behind = ahead(in_plan(thing.box.centre), yaw, -depth / 2 - 0.01)
            if depth < THICKEST and inner.holds(behind) and is_free(behind):
                wall = end(behind, yaw - 90), end(behind, yaw + 90)
                if not _hides(wall, yaw, occupied):
                    yield wall


def _hides(wall: Segment, yaw: float, points: Array) -> bool:
    """Whether any point lies close behind a wall that faces one way. Then it is no outside wall."""
    right, _, forward = axes(yaw)[:, ::2]
    along, before = (points - wall[0]) @ right, (points - wall[0]) @ forward
    return bool(
        np.any((along > -0.3) & (along < math.dist(*wall) + 0.3) & (before < -0.05) & (before > -1.5))
    )
