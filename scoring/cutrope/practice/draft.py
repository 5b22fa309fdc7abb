"""A level in the making, with the plan that it is being built around."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, Self

from scoring.core.values import Record
from scoring.cutrope.engine.entries import Entry, Kind
from scoring.cutrope.engine.geometry import Point, distance
from scoring.cutrope.engine.units import LEVEL_SCALE, VIEW_WIDTH
from scoring.cutrope.practice.plans import Move, Play

WIDTH, HEIGHT = 320, 480
MARGIN = (VIEW_WIDTH - WIDTH * LEVEL_SCALE) / 2
LEFT, TOP, RIGHT, BOTTOM = 650, 60, 1270, 1000
"""Where things may stand, in world pixels."""

FOOTPRINTS = {Kind.GRAB: 35, Kind.STAR: 58, Kind.BOUNCER: 90, Kind.HAT: 80, Kind.TARGET: 85}
USUAL_FOOTPRINT = 65


class DeadEndError(Exception):
    """These random choices do not make a good level."""


def require(condition: object) -> None:
    if not condition:
        raise DeadEndError


def is_inside(at: Point) -> bool:
    return LEFT <= at[0] <= RIGHT and TOP <= at[1] <= BOTTOM


@dataclass(frozen=True)
class Draft:
    things: tuple[Record, ...] = ()
    plan: tuple[Move, ...] = ()
    now: int = 0
    """The frame up to which the candy's journey is settled."""

    @property
    def layout(self) -> Record:
        rules = {"name": Kind.RULES.value, "ropePhysicsSpeed": 1, "twoParts": self.count(Kind.LEFT_HALF) > 0}
        # Until the target has its place, it waits far out of the way.
        target = [] if self.count(Kind.TARGET) else [{"name": Kind.TARGET.value, "x": -WIDTH, "y": 0}]
        size = {"name": Kind.MAP.value, "width": WIDTH, "height": HEIGHT}
        return {"settings": [size, rules], "objects": [*self.things, *target]}

    @cached_property
    def play(self) -> Play:
        return Play(self.layout, self.plan).finish()

    @cached_property
    def path(self) -> list[Point]:
        """Where the candy, or its left half, is in each frame, for as long as it stays inside."""
        path = []
        for places in self.play.places:
            if not places or not is_inside(at := next(iter(places.values()))):
                break
            path.append(at)
        return path

    def count(self, kind: Kind) -> int:
        return sum(thing["name"] == kind for thing in self.things)

    def has_room(self, kind: Kind, at: Point) -> bool:
        entries = [Entry(Kind(thing["name"]), thing, MARGIN) for thing in self.things]
        return is_inside(at) and all(
            distance(at, entry.at)
            >= sum(FOOTPRINTS.get(each, USUAL_FOOTPRINT) for each in (kind, entry.kind))
            for entry in entries
        )

    def adding(self, kind: Kind, at: Point, **attributes: Any) -> Self:
        """`at` is in world pixels. The attributes are the level file's."""
        require(self.has_room(kind, at))
        thing = {"name": kind.value, "x": level_units(at[0] - MARGIN), "y": level_units(at[1]), **attributes}
        return replace(self, things=(*self.things, thing))

    def doing(self, action: str, *, after: int) -> Self:
        return replace(self, plan=(*self.plan, Move(self.now + after, action)), now=self.now + after)

    def ahead(self, random: Random, soonest: int, latest: int) -> tuple[Self, Point]:
        """Let the candy go on for a while. Gives the draft at that moment, and where the candy is."""
        frames = range(self.now + soonest, min(self.now + latest, len(self.path) - 1))
        require(frames)
        now = random.choice(frames)
        return replace(self, now=now), self.path[now]


def level_units(pixels: float) -> int:
    return round(pixels / LEVEL_SCALE)
