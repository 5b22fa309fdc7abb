"""Bubbles, which capture a piece and lift it until they are popped."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.cutrope.engine.paths import Prop

if TYPE_CHECKING:
    from collections.abc import Sequence

    from scoring.cutrope.engine.ghosts import Ghost
    from scoring.cutrope.engine.pieces import Piece
    from scoring.cutrope.engine.world import World

REACH = 63.75
LIFT = 23
DRAG = 23


@dataclass(eq=False)
class Bubble(Prop):
    used: bool = False
    ghost: Ghost | None = None
    """The ghost that made it, while that ghost remembers it."""


def capture(world: World) -> None:
    """The candy and its halves take at most one bubble a frame between them."""
    for bubble in world.bubbles:
        if bubble.fading_for is not None:
            bubble.fading_for += 1
        if bubble.used:
            continue
        if piece := _first_inside(bubble, world.pieces):
            if not piece.bubble:
                world.attachments += 1
            _enclose(world, bubble, piece)
            return
        if world.bulbs and (bulb := _first_inside(bubble, world.free_bulbs)):
            _enclose(world, bubble, bulb)


def _first_inside(bubble: Bubble, pieces: Sequence[Piece]) -> Piece | None:
    left, top = bubble.at[0] - REACH, bubble.at[1] - REACH
    for piece in pieces:
        x, y = piece.spot
        if top <= y < top + 2 * REACH and left <= x < left + 2 * REACH:
            return piece
    return None


def _enclose(world: World, bubble: Bubble, piece: Piece) -> None:
    burst(world, piece)
    piece.bubble = bubble
    _use_up(world, bubble)
    if bubble.ghost:
        bubble.ghost.locked = True


def _use_up(world: World, bubble: Bubble) -> None:
    bubble.used = True
    world.take_off_belts(bubble)


def lift(world: World) -> None:
    if world.split:
        halves = (world.left, world.right)
        lifted = [half for half in halves if half.bubble]
        for half in halves if lifted and world.gap is not None else lifted:
            _lift(world, half)
    elif world.candy.bubble:
        _lift(world, world.candy)
    for bulb in world.bulbs:
        if bulb.bubble and not bulb.in_hat:
            _lift(world, bulb)


def _lift(world: World, piece: Piece) -> None:
    speed_x, speed_y = piece.velocity
    piece.push((-speed_x / DRAG, -speed_y / DRAG + (LIFT if world.upside_down else -LIFT)))


def holder(world: World, bubble: Bubble) -> Piece | None:
    return next((piece for piece in (*world.slots, *world.bulbs) if piece.bubble is bubble), None)


def burst(world: World, piece: Piece) -> None:
    """Take away a piece's bubble, if it has one, leaving the count of attachments alone."""
    bubble, piece.bubble = piece.bubble, None
    if bubble and bubble.ghost:
        bubble.ghost.go_idle(world)


def pop(world: World, piece: Piece) -> None:
    """Pop the bubble of the candy or a half. After a merge, a half's stands for the whole candy's."""
    if piece.bubble:
        burst(world, piece if world.split else world.candy)
        world.attachments -= 1


def pop_first(world: World) -> None:
    if piece := next((piece for piece in world.slots if piece.bubble), None):
        pop(world, piece)


def pop_side(world: World, half: Piece, other_half: Piece) -> None:
    if half.bubble:
        pop(world, half)
    elif not other_half.bubble:
        pop(world, world.candy)


def pop_named(world: World, bubble: Bubble) -> None:
    """A bubble that holds nothing is used up where it lies."""
    piece = holder(world, bubble)
    if piece is None:
        _use_up(world, bubble)
    elif piece in world.slots:
        pop(world, piece)
    else:
        burst(world, piece)
