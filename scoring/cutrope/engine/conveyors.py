"""The belts of a level together: who rides which, and transfers between them. They never touch the candy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scoring.cutrope.engine.cargo import hold_on
from scoring.cutrope.engine.units import DT

if TYPE_CHECKING:
    from scoring.cutrope.engine.belts import Belt
    from scoring.cutrope.engine.paths import Prop
    from scoring.cutrope.engine.world import World

SUB_STEPS = (0.01, DT - 0.01)


def load_belts(world: World) -> None:
    for prop in (*world.stars, *world.hats, *world.bubbles, *world.pipes, *world.pumps, *world.bouncers):
        for belt in world.belts:
            if belt.is_under(prop):
                belt.board(prop)
    world.belts.sort(key=lambda belt: not belt.manual)


def update_belts(world: World) -> None:
    for seconds in SUB_STEPS:
        for belt in world.belts:
            belt.move(seconds)
        for prop in (*world.bubbles, *world.stars, *world.bouncers, *world.hats, *world.pipes, *world.pumps):
            ridden = [belt for belt in world.belts if prop in belt.seats]
            if ridden and ridden[-1].manual:
                _hand_over(world.belts, prop)


def _hand_over(belts: list[Belt], prop: Prop) -> None:
    near = [belt for belt in belts if belt.is_under(prop, hold_on(prop).margin)]
    moving_by_hand = [belt for belt in near if belt.manual and belt.active]
    for taker in moving_by_hand[:1] or [belt for belt in near if not belt.manual]:
        if prop in taker.seats and not taker.seats[prop].departing:
            continue
        for belt in belts:
            if prop in belt.seats:
                belt.seats[prop].departing = True
        taker.board(prop)
