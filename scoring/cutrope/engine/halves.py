"""Split candy: two halves that draw together once they touch, and become the whole candy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scoring.cutrope.engine.geometry import distance, minus, over, overlap, plus
from scoring.cutrope.engine.ropes import ROUNDS, Rope
from scoring.cutrope.engine.units import DT, run_down

if TYPE_CHECKING:
    from scoring.cutrope.engine.world import World

JOINING_SPEED = 200


def move_halves(world: World) -> None:
    left, right = world.left, world.right
    world.space.integrate(left)
    world.space.integrate(right)
    if world.gap is not None:
        world.space.relax((left, right), ROUNDS)
        _close_gap(world, world.gap)
    elif len(world.pieces) == 2 and overlap(left.box, right.box):
        world.gap = distance(left.at, right.at)
        left.add_link(right, world.gap, slack=True)
        right.add_link(left, world.gap, slack=True)
    for piece in world.pieces:
        piece.mark_spot()


def _close_gap(world: World, gap: float) -> None:
    world.gap = run_down(gap, JOINING_SPEED * DT)
    if world.gap > 0:
        world.left.set_slack_length(world.gap)
        world.right.set_slack_length(world.gap)
    elif gap > 0:
        _merge(world)


def _merge(world: World) -> None:
    """The halves keep their bubbles for good, which conditions can see."""
    candy, left, right = world.candy, world.left, world.right
    world.split, world.gap, world.pieces = False, None, [candy]
    candy.at = left.at
    candy.last = minus(left.at, over(plus(minus(left.at, left.last), minus(right.at, right.last)), 2))
    candy.bubble = left.bubble or right.bubble
    for rope in world.ropes:
        if rope.load in (left, right) and not _stays_on_half(rope):
            link = rope.load.link_to(rope.masses[-2])
            candy.add_link(rope.masses[-2], link.length if link else -1)
            rope.masses = (*rope.masses[:-1], candy)


def _stays_on_half(rope: Rope) -> bool:
    """The game's test for a rope that has parted at the load. An uncut rope of one link passes it too."""
    return (-1 if rope.cut_link is None else rope.cut_link) == len(rope.masses) - 3
