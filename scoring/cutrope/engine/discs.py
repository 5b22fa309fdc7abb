"""Discs, which carry round the grabs, pumps and bubbles that lie on them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.cutrope.engine.geometry import distance, overlap, placed, square, turned_about
from scoring.cutrope.engine.paths import Prop

if TYPE_CHECKING:
    from scoring.cutrope.engine.world import World

RIM = 11.25
BUBBLE_RIM = 22.5


@dataclass(eq=False, kw_only=True)
class Disc(Prop):
    size: float

    @property
    def radius(self) -> float:
        return 399 * (self.size / 167)


def turn(world: World, disc: Disc, degrees: float) -> None:
    angle, centre, radius = math.radians(degrees), disc.at, disc.radius
    disc.angle += degrees
    for grab in world.grabs:
        if distance(grab.at, centre) <= radius + RIM:
            grab.move_to(turned_about(grab.at, angle, centre))
    for pump in world.pumps:
        if distance(pump.at, centre) <= radius + RIM:
            pump.at = turned_about(pump.at, angle, centre)
            pump.angle += degrees
    held = [piece.bubble for piece in world.slots]
    for bubble in world.bubbles:
        if bubble not in held and distance(bubble.at, centre) <= radius + BUBBLE_RIM:
            bubble.at = turned_about(bubble.at, angle, centre)
    target = world.target
    if overlap(placed(square(0), target.at), placed(square(disc.size), centre)):
        target.at = turned_about(target.at, angle, centre)  # its box stays behind
