"""Lanterns, which share the candy between them.

As in the reference's scoring, a candy that has entered one leaves its box behind for good, so it never wins.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scoring.cutrope.engine import bubbles, ropes
from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import Point, distance, minus, plus, times
from scoring.cutrope.engine.paths import Prop, read_path

if TYPE_CHECKING:
    from scoring.cutrope.engine.world import World

REACH = 61.5
HOLD_DELAY = 0.05
GLIDE_FRAMES = 6


@dataclass(eq=False)
class Lanterns:
    all: list[Prop] = field(default_factory=list)
    taken: bool = False
    """The candy has entered one. Releasing it does not undo this."""
    holding: bool = False
    releasing: Prop | None = None
    glide: list[Point] = field(default_factory=list)
    """Where the candy's spot will be in the next frames, last first."""


def add_lantern(world: World, entry: Entry) -> None:
    lantern = Prop(entry.at, path=read_path(entry))
    world.lanterns.all.append(lantern)
    if str(entry.attributes.get("candyCaptured")).lower() in ("true", "1", "1.0"):
        world.lanterns.taken = True
        _hold(world, lantern)
        world.candy.mark_spot()


def update_lanterns(world: World) -> None:
    lanterns, candy = world.lanterns, world.candy
    for lantern in lanterns.all:
        before = lantern.at
        if lantern.path:
            lantern.follow(lantern.path)
        if lanterns.releasing is lantern:
            lanterns.holding, lanterns.releasing = False, None
            candy.set_weightless(False)
            candy.at, candy.last = lantern.at, before
        if lanterns.holding:
            candy.rest_at(lantern.at)
        if not lanterns.taken and candy in world.pieces and distance(candy.at, lantern.at) < REACH:
            _take(world, lantern)


def glide_spot(world: World) -> None:
    if world.lanterns.glide:
        world.candy.spot = world.lanterns.glide.pop()


def release(world: World, lantern: Prop) -> None:
    if world.lanterns.holding:
        world.lanterns.releasing = lantern


def _take(world: World, lantern: Prop) -> None:
    start, way = world.candy.spot, minus(lantern.at, world.candy.spot)
    world.lanterns.taken = True
    world.lanterns.glide = [
        plus(start, times(way, step / GLIDE_FRAMES)) for step in range(GLIDE_FRAMES, 0, -1)
    ]
    ropes.release(world, world.candy)
    bubbles.pop(world, world.candy)
    world.after(HOLD_DELAY, lambda: _hold(world, lantern))


def _hold(world: World, lantern: Prop) -> None:
    world.lanterns.holding = True
    world.candy.set_weightless(True)
    world.candy.rest_at(lantern.at)
