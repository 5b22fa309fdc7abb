"""Steam pipes, whose jets have three heights."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import Point, overlap, plus, times, turned, turned_about
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.units import DT

if TYPE_CHECKING:
    from scoring.cutrope.engine.world import World

HEIGHTS = (32.9, 94, 141)
UPRIGHT_DRAG = 5
SLANTED_DRAG = 75
DRAG_EASING = 15
"""Each further piece in the same slanted jet meets this many times less drag."""


@dataclass(eq=False, kw_only=True)
class Pipe(Prop):
    """At an `angle` of 0 it blows upwards."""

    scale: float
    setting: int = 0
    time: float = 0
    carried: bool = False
    """A belt has moved it."""

    @property
    def valve(self) -> Point:
        if self.carried:
            return self.at
        return plus(self.at, turned((0, 27 * self.scale), math.radians(self.angle)))


def add_pipe(world: World, entry: Entry) -> None:
    if (scale := entry.length("scale", 1)) <= 0:
        raise entry.refusal("has a scale that is not above 0")
    world.pipes.append(Pipe(entry.at, entry.number("angle", 0), scale=scale))


def toggle(world: World, pipe: Pipe) -> None:
    pipe.setting, pipe.time = (pipe.setting + 1) % len(HEIGHTS), 0


def update_pipes(world: World) -> None:
    for pipe in world.pipes:
        pipe.time += DT
        _blow(world, pipe)


def _blow(world: World, pipe: Pipe) -> None:
    (centre_x, centre_y), scale, angle = pipe.at, pipe.scale, math.radians(pipe.angle)
    height = HEIGHTS[pipe.setting] * scale + scale * math.sin(6 * pipe.time)
    radius, half_width = 17.5 * scale, 10 * scale / 2
    jet = centre_x - half_width, centre_y - height - scale, centre_x + half_width, centre_y - radius
    drag = SLANTED_DRAG
    for piece in world.pieces + world.free_bulbs:
        x, y = turned_about(piece.at, -angle, pipe.at)
        if not overlap((x - radius, y - radius / 2, x + radius, y + radius), jet):
            continue
        for bouncer in world.bouncers:
            bouncer.armed = True
        force = _force(world, pipe, centre_x - x, turned(piece.velocity, -angle), drag)
        if centre_y - y > height + radius:
            force = times(force, math.exp(-2 * ((centre_y - y) - (height + radius))))
        piece.push(turned(force, angle))
        drag *= DRAG_EASING


def _force(world: World, pipe: Pipe, off_centre: float, velocity: Point, drag: float) -> Point:
    """In the pipe's own axes. An upright jet also steers the piece to its middle."""
    across, along = velocity
    thrust = -32 * math.sqrt(pipe.scale)
    if pipe.angle != (180 if world.upside_down else 0):
        return 0, -along / drag + thrust / (4 if pipe.angle in (90, 270) else 2)
    if abs(off_centre) > 10 * pipe.scale / 4:
        steering = -across / UPRIGHT_DRAG + 0.25 * off_centre
    else:
        steering = -across if abs(across) < 1 else -across / UPRIGHT_DRAG
    return steering, -along / UPRIGHT_DRAG + thrust
