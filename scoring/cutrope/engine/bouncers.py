"""Bouncers, which throw a piece off either face and change size while they wobble."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import Point, bar_hits, distance, turned_about
from scoring.cutrope.engine.paths import Prop, read_path

if TYPE_CHECKING:
    from scoring.cutrope.engine.pieces import Piece
    from scoring.cutrope.engine.world import World

EDGES = (-5, 5)
TOUCH = 30
WEAKEST = 510

SHAPES = {
    1: ((145.5, 95.25), (150.75, 77.25), (153, 72), (144.75, 106.5), (145.5, 83.25)),
    2: ((226.5, 92.25), (239.25, 74.25), (241.5, 71.25), (219, 102), (226.5, 83.25)),
}
"""Width and height by size: at rest, then in each pose of the wobble."""
POSES = (0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 0)
"""By frames since the last bounce."""
AT_REST = len(POSES) - 1


@dataclass(eq=False)
class Bouncer(Prop):
    size: int = 1
    armed: bool = True
    """A ghost's bouncer does not bounce until it has once been clear of every piece."""
    wobble: int = AT_REST

    @property
    def shape(self) -> Point:
        return SHAPES[self.size][POSES[self.wobble]]


def add_bouncer(world: World, entry: Entry) -> None:
    size = entry.number("size")
    if size not in SHAPES:
        raise entry.refusal(f"has the size {size:g}, not 1 or 2")
    world.bouncers.append(Bouncer(entry.at, entry.number("angle", 0), read_path(entry), size=int(size)))


def update_bouncers(world: World) -> None:
    """Once the candy or a half touches one, the later bouncers stand still for this frame."""
    for bouncer in world.bouncers:
        if bouncer.fading_for is not None:
            bouncer.fading_for += 1
        elif bouncer.wobble < AT_REST:
            bouncer.wobble += 1
        if bouncer.path:
            bouncer.follow(bouncer.path)
        if _meet_pieces(world, bouncer):
            return


def _meet_pieces(world: World, bouncer: Bouncer) -> bool:
    """Bounce the first piece of candy that touches, and every bulb. Gives whether any candy did."""
    width, touching = bouncer.shape[0], []
    for piece in world.pieces:
        if bar_hits(bouncer.at, bouncer.angle, width, EDGES, piece.at, TOUCH):
            touching.append(piece)
            break
    candy_touched = bool(touching)
    for bulb in world.bulbs:
        if not bulb.in_hat and bar_hits(bouncer.at, bouncer.angle, width, EDGES, bulb.at, TOUCH):
            touching.append(bulb)
    if not touching:
        bouncer.armed = True
    elif bouncer.armed:
        for piece in touching:
            _bounce(bouncer, piece)
    return candy_touched


def _bounce(bouncer: Bouncer, piece: Piece) -> None:
    centre, angle = bouncer.at, math.radians(bouncer.angle)
    now, before = turned_about(piece.at, -angle, centre), turned_about(piece.last, -angle, centre)
    strength = max(distance(piece.last, piece.at) * 40, WEAKEST)
    if before[1] < centre[1]:
        strength = -strength
    piece.at = turned_about(now, angle, centre)
    piece.last = turned_about((before[0], now[1]), angle, centre)
    piece.push((-math.sin(angle) * strength, math.cos(angle) * strength))
    if bouncer.fading_for is None:
        bouncer.wobble = 0
