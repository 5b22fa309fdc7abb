"""The mouse, which goes from hole to hole and takes the candy along."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise
from typing import TYPE_CHECKING

from scoring.cutrope.engine import ropes
from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import Point, distance, minus, plus, times, turned
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.units import DT, LEVEL_SCALE

if TYPE_CHECKING:
    from scoring.cutrope.engine.pieces import Piece
    from scoring.cutrope.engine.world import World

Track = tuple[tuple[float, float], ...]
"""Seconds, and the mouth's height above the hole."""
RISING: Track = ((0, 4.4), (0.05, 48), (0.1, 57), (0.15, 53))
SINKING: Track = ((0, 36.4), (0.05, 43.2), (0.1, 9.2))


class Move(Enum):
    """The value is the move's length in ticks."""

    APPEARING = 6
    LEAVING = 9


@dataclass(eq=False, kw_only=True)
class Hole(Prop):
    reach: float
    stay: float
    index: float
    hosts_clock: bool = False
    """Each hole that hosts the mouse's clock ticks it, so two of them make it run at double speed."""
    mouth: Point = (0, 0)
    track: Track | None = None
    track_time: float = 0

    def start(self, track: Track) -> None:
        self.track, self.track_time, self.mouth = track, 0, self.above(track[0][1])

    def above(self, height: float) -> Point:
        return turned((0, -height), self.angle * math.pi / 180)

    def move_mouth(self, track: Track) -> None:
        self.track_time += DT
        for (start, low), (end, high) in pairwise(track):
            if self.track_time < end:
                share = (self.track_time - start) / (end - start)
                self.mouth = plus(self.above(low), times(minus(self.above(high), self.above(low)), share))
                return
        self.track, self.mouth = None, self.above(track[-1][1])


@dataclass(eq=False)
class Mouse:
    holes: list[Hole] = field(default_factory=list)
    hole: Hole | None = None
    move: Move | None = None
    """None while it sits ready in its hole."""
    ticks: int = 0
    stayed: float = 0
    load: Piece | None = None
    retired: bool = False

    def appear(self, hole: Hole) -> None:
        self.hole, self.move, self.ticks = hole, Move.APPEARING, 0
        hole.hosts_clock = True

    def leave(self) -> None:
        if self.hole and self.move is not Move.LEAVING:
            self.move, self.ticks = Move.LEAVING, 0
            self.hole.start(SINKING)

    def retire(self) -> None:
        self.retired = True
        self.leave()

    def take(self, hole: Hole, piece: Piece) -> None:
        self.load = piece
        piece.set_weightless(True)
        piece.velocity = (0, 0)
        piece.rest_at(plus(hole.at, hole.above(RISING[-1][1])))
        hole.start(RISING)

    def drop(self) -> None:
        if self.load and self.move is None:
            self.load.set_weightless(False)
            self.load.last = self.load.at
            self.load = None
            self.leave()

    def tick(self) -> None:
        if not (self.move and self.hole):
            return
        self.ticks += 1
        if self.ticks < self.move.value:
            return
        if self.move is Move.APPEARING:
            self.move, self.stayed = None, 0
        else:
            self._go_on(self.hole)

    def _go_on(self, old_hole: Hole) -> None:
        old_hole.hosts_clock = False
        carried, self.load, self.hole = self.load, None, None
        if self.retired:
            return
        circuit = sorted(self.holes, key=lambda hole: hole.index)
        new_hole = circuit[(circuit.index(old_hole) + 1) % len(circuit)]
        self.appear(new_hole)
        if carried:
            self.take(new_hole, carried)


def add_hole(world: World, entry: Entry) -> None:
    mouse = world.mouse
    hole = Hole(
        entry.at,
        entry.number("angle", 0),
        reach=entry.length("radius", 0) or 80 * LEVEL_SCALE,
        stay=entry.number("activeTime", 3),
        index=entry.number("index", len(mouse.holes) + 1),
    )
    mouse.holes.append(hole)
    if hole.index == 1 or mouse.hole is None:
        mouse.appear(hole)


def update_mouse(world: World) -> None:
    mouse = world.mouse
    for hole in mouse.holes:
        if hole.hosts_clock:
            mouse.tick()
        if hole.track:
            hole.move_mouth(hole.track)
        if hole is mouse.hole:
            _sit(mouse, hole)
    if mouse.hole and mouse.move is None and not mouse.load and world.pieces:
        piece = world.pieces[0]
        if distance(piece.at, mouse.hole.at) < mouse.hole.reach:
            ropes.release(world, piece)
            world.attachments = -1
            mouse.take(mouse.hole, piece)


def _sit(mouse: Mouse, hole: Hole) -> None:
    if mouse.load:
        mouse.load.rest_at(plus(hole.at, hole.mouth))
    if mouse.move is None and hole.track is not RISING:
        mouse.stayed += DT
        if mouse.stayed >= hole.stay:
            mouse.leave()
