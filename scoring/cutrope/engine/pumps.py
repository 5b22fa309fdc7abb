"""Pumps. A puff acts at once, along a stream that nothing blocks."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.cutrope.engine.geometry import Box, Point, overlap, placed, square, turned, turned_about
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.pieces import BULB_BOX

if TYPE_CHECKING:
    from scoring.cutrope.engine.masses import Mass
    from scoring.cutrope.engine.world import World

RANGE = 475
STRENGTH = 950
STREAM: Box = (-112.5, -RANGE, 112.5, 0)
SAIL = square(112.5)
"""What the stream must meet, around the candy. Beyond `RANGE` it still can, and there the pump sucks."""
CUP_BOX = square(103)


@dataclass(eq=False)
class Pump(Prop):
    """At an `angle` of 0 it blows upwards."""

    last_puff: int | None = None
    """The frame."""


def puff(world: World, pump: Pump) -> None:
    pump.last_puff = world.frame
    for piece in world.pieces:
        _blow(pump, piece, piece.spot, piece.box, SAIL)
    for bulb in world.free_bulbs:
        _blow(pump, bulb, bulb.spot, bulb.box, BULB_BOX)
    for grab in world.grabs:
        if grab.kicked and grab.rope:
            _blow(pump, grab.rope.anchor, grab.at, placed(CUP_BOX, grab.first_at), SAIL)


def _blow(pump: Pump, mass: Mass, spot: Point, box: Box, sail: Box) -> None:
    if not overlap(box, placed(square(RANGE), pump.at)):
        return
    angle = math.radians(pump.angle)
    upright = turned_about(spot, -angle, pump.at) if angle else spot
    ahead = pump.at[1] - upright[1]
    if ahead > 0 and overlap(placed(sail, upright), placed(STREAM, pump.at)):
        mass.push(turned((0, -(STRENGTH * (RANGE - ahead)) / RANGE), angle))
