"""Light bulbs, and the night levels in which only their light wakes the target and shows the stars."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scoring.cutrope.engine import outcome
from scoring.cutrope.engine.geometry import Point, distance, dot, minus, norm, over, plus, times
from scoring.cutrope.engine.pieces import BULB_BOX, Piece
from scoring.cutrope.engine.units import FRAME_RATE

if TYPE_CHECKING:
    from scoring.cutrope.engine.masses import Space
    from scoring.cutrope.engine.world import World

ROUNDS = 30
CONTACT = 70.875


class Bulb(Piece):
    def __init__(self, space: Space, at: Point, light_radius: float) -> None:
        super().__init__(space, at, BULB_BOX)
        self.light_radius = light_radius


def update_bulbs(world: World) -> None:
    for bulb in world.bulbs:
        world.space.integrate(bulb)
        world.space.relax((bulb,), ROUNDS)
    free = world.free_bulbs
    candy = [world.candy] if world.candy in world.pieces and not world.candy.in_hat else []
    for number, first in enumerate(free):
        for second in candy + free[number + 1 :]:
            _collide(first, second)
    for bulb in world.bulbs:
        bulb.mark_spot()
    world.bulbs = [bulb for bulb in world.bulbs if not bulb.is_outside(world.height)]


def update_night(world: World) -> None:
    for star in world.stars:
        star.lit = _is_lit(world, star.at)
    if world.candy in world.pieces:
        world.target.awake = _is_lit(world, world.target.at)
        if not world.bulbs:
            outcome.fail(world, outcome.Mishap.DARKNESS)


def _is_lit(world: World, at: Point) -> bool:
    return any(distance(bulb.at, at) < bulb.light_radius for bulb in world.bulbs)


def _collide(bulb: Piece, other: Piece) -> None:
    apart = minus(bulb.at, other.at)
    if not norm(apart) < CONTACT:
        return
    if norm(apart) == 0:
        apart = (1, 0)
    depth, speed = CONTACT - norm(apart), norm(bulb.velocity) + norm(other.velocity)
    hard = speed > 0 and depth >= (1000 / speed) * 2
    if hard:
        _exchange_velocities(bulb, other)
    correction = times(over(apart, norm(apart)), depth / 2)
    bulb.at, other.at = plus(bulb.at, correction), minus(other.at, correction)
    if hard:
        for piece in (bulb, other):
            piece.last = minus(piece.at, over(piece.velocity, FRAME_RATE))


def _exchange_velocities(bulb: Piece, other: Piece) -> None:
    line = minus(other.at, bulb.at)
    across, (unit_x, unit_y) = (-line[1], line[0]), over(line, CONTACT)
    bulb_along, other_along = dot(bulb.velocity, line) / CONTACT, dot(other.velocity, line) / CONTACT
    bulb_across = dot(bulb.velocity, across) / CONTACT
    other_across = dot((other.velocity[0], bulb.velocity[0]), across) / CONTACT  # the game's own slip
    for piece, along, aside in ((bulb, other_along, bulb_across), (other, bulb_along, other_across)):
        piece.velocity = along * unit_x - aside * unit_y, along * unit_y + aside * unit_x
