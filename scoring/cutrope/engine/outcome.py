"""The target, and how a level is won or lost."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

from scoring.cutrope.engine import bubbles, ropes
from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import Box, overlap, placed
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.units import TIME_LIMIT

if TYPE_CHECKING:
    from scoring.cutrope.engine.world import World

MOUTH_BOX: Box = (-42, 22.5, 39, 24)
WIN_DELAY = 0.6
LOSS_DELAY = 1.0


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"
    TIMEOUT = "timeout"


class Mishap(Enum):
    LEFT_THE_WORLD = auto()
    SPIKES = auto()
    DARKNESS = auto()


@dataclass(eq=False, kw_only=True)
class Target(Prop):
    box: Box
    awake: bool = True


def read_target(entry: Entry) -> Target:
    at = math.trunc(entry.at[0]), math.trunc(entry.at[1])
    return Target(at, box=placed(MOUTH_BOX, at))


def check(world: World) -> None:
    """Only the whole candy can win."""
    for piece in world.pieces:
        box, mouth = piece.box, world.target.box
        if mouth[1] <= box[3] and overlap(box, mouth) and piece is world.candy and world.target.awake:
            _win(world)
            return
        if piece.is_outside(world.height):
            _lose_pieces(world)
            return


def _lose_pieces(world: World) -> None:
    """When both halves leave in one frame, the game reports nothing and the time runs out."""
    world.pieces = [piece for piece in world.pieces if not piece.is_outside(world.height)]
    if world.pieces or not world.split:
        fail(world, Mishap.LEFT_THE_WORLD)


def _win(world: World) -> None:
    bubbles.pop(world, world.candy)
    world.pieces = []
    ropes.release(world, world.candy)
    world.eaten_in = world.frame
    time_bonus = ((max(0, TIME_LIMIT - world.clock) * 100) / 10) * 10
    world.game_score = math.ceil(time_bonus + 1000 * world.stars_collected)
    _report(world, Ending.WON, WIN_DELAY)


def fail(world: World, mishap: Mishap) -> None:
    """The simulation goes on until the loss is reported, and a win before then cancels it."""
    if world.mishap is None:
        world.mishap = mishap
        _report(world, Ending.LOST, LOSS_DELAY)


def _report(world: World, ending: Ending, delay: float) -> None:
    def end() -> None:
        world.ending = ending

    world.timers.clear()
    world.after(delay, end)
    world.mouse.retire()
