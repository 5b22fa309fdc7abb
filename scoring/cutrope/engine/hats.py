"""Hats. What enters one comes out of its partner a moment later, a little slower."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.cutrope.engine import ropes
from scoring.cutrope.engine.geometry import bar_hits, minus, norm, over, plus, times, turned
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.units import DT, FRAME_RATE, run_down

if TYPE_CHECKING:
    from scoring.cutrope.engine.pieces import Piece
    from scoring.cutrope.engine.world import World

MOUTH_WIDTH = 105
MOUTH_EDGES = (0, 11.25)
TOUCH = 30
TRANSIT = 0.1
CLOSED_AFTER_USE = 0.8


@dataclass(eq=False)
class Hat(Prop):
    """At an `angle` of 0 it opens upwards."""

    group: float = 0
    closed_for: float = 0


def update_hats(world: World) -> None:
    """Halves pass through hats untouched."""
    candy = world.candy
    for hat in world.hats:
        if hat.path:
            hat.follow(hat.path)
        if hat.closed_for:
            hat.closed_for = run_down(hat.closed_for, DT)
            if hat.closed_for:
                continue
        if candy in world.pieces and _enters(hat, candy) and _send(world, hat, candy):
            ropes.release(world, candy)
        if world.bulbs:
            bulb = next((bulb for bulb in world.bulbs if _enters(hat, bulb)), None)
            if bulb and _send(world, hat, bulb):
                ropes.cut_loose(world, bulb)


def _enters(hat: Hat, piece: Piece) -> bool:
    return (
        bar_hits(hat.at, hat.angle, MOUTH_WIDTH, MOUTH_EDGES, piece.at, TOUCH)
        and turned(piece.shift, -math.radians(hat.angle))[1] >= 0
        and not piece.in_hat
    )


def _send(world: World, entrance: Hat, piece: Piece) -> bool:
    """Until it arrives, the piece flies on as usual. Gives whether the hat has a partner."""
    way_out = next((hat for hat in world.hats if hat is not entrance and hat.group == entrance.group), None)
    if way_out is None:
        return False
    way_out.closed_for = CLOSED_AFTER_USE
    piece.in_hat = True
    speed = (0.9 * norm(piece.velocity)) * 1.05
    world.after(TRANSIT, lambda: _arrive(way_out, piece, speed))
    return True


def _arrive(hat: Hat, piece: Piece, speed: float) -> None:
    angle = math.radians(hat.angle)
    piece.in_hat = False
    piece.at = plus(hat.at, turned((0, -12), angle))
    piece.velocity = times(turned((0, -1), angle), speed)
    piece.shift = over(piece.velocity, FRAME_RATE)
    piece.last = minus(piece.at, piece.shift)
