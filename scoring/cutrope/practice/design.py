"""Making a level: play a candy through some stages, then put the stars and the target on its path."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from scoring.core.values import Record
from scoring.cutrope.engine.entries import Kind
from scoring.cutrope.engine.geometry import Point, distance
from scoring.cutrope.engine.stars import MOST_STARS
from scoring.cutrope.practice.draft import DeadEndError, Draft, require
from scoring.cutrope.practice.phrasing import write_script
from scoring.cutrope.practice.plans import Play, delayed, without
from scoring.cutrope.practice.solve import find_plan, improvise
from scoring.cutrope.practice.stages import (
    Stage,
    blown_bubble,
    bounce,
    bubble,
    catch,
    drop,
    gravity,
    halves,
    hats,
    pumped,
    railed,
    swing,
    three_ropes,
    two_ropes,
)
from scoring.cutrope.run import Run

Journey = Sequence[Stage]


class Grade(NamedTuple):
    luck: float
    """The largest share of aimless plays that may win a level of this grade."""
    journeys: Sequence[Journey]


GRADES = [
    Grade(1, [[drop, bounce], [swing], [drop, hats], [two_ropes]]),
    Grade(0.3, [[swing, bubble], [pumped], [railed], [drop, catch]]),
    Grade(0.15, [[three_ropes], [swing, gravity], [halves], [drop, blown_bubble]]),
    Grade(0.08, [[two_ropes, hats], [pumped, bounce], [railed, catch], [halves, bounce]]),
    Grade(0.05, [[two_ropes, hats, gravity], [halves, hats], [railed, hats, bounce], [pumped, hats, catch]]),
]

AIMLESS_PLAYS = 40
TRIES_A_STAGE = 6
LEEWAY = 2
"""Frames by which any one move may be early or late, so that no level needs perfect timing."""


def make_level(grade: Grade, journey: Journey, random: Random) -> tuple[Record, str]:
    """A layout, and the three-star script that the solver found for it without seeing the plan."""
    while True:
        with suppress(DeadEndError):
            draft = Draft()
            for stage in (*journey, _add_goals):
                draft = _extend(draft, stage, random)
            _check_timing(draft)
            _check_devices(draft)
            _check_luck(draft.layout, grade.luck, random)
            if plan := find_plan(draft.layout):
                _check_devices(Draft(draft.things, tuple(plan)))  # the solver may have found a short cut
                return draft.layout, write_script(draft.layout, plan)


def _extend(draft: Draft, stage: Stage, random: Random) -> Draft:
    """A stage must keep the candy inside and leave the journey so far as it was."""
    settled = draft.path[: draft.now] if draft.things else []
    for _ in range(TRIES_A_STAGE):
        with suppress(DeadEndError):
            longer = stage(draft, random)
            require(longer.now < len(longer.path) and longer.path[: draft.now] == settled)
            return longer
    raise DeadEndError


def _add_goals(draft: Draft, random: Random) -> Draft:
    ended, (x, y) = draft.ahead(random, max(22, len(draft.path) - draft.now - 20), len(draft.path))
    require(abs(y - draft.path[ended.now - 1][1]) > 4)  # it crosses the mouth, rather than grazes it
    finished = draft.adding(Kind.TARGET, (x, y - 23))
    for stretch in _thirds(draft.path[: ended.now]):
        finished = finished.adding(Kind.STAR, _place_for_star(finished, stretch, random))
    require(finished.play.is_perfect)
    return finished


def _thirds(path: Sequence[Point]) -> list[list[Point]]:
    """By length. The jump between two hats does not count."""
    steps = [min(distance(*step), 30) for step in pairwise(path)]
    stretches: list[list[Point]] = [[] for _ in range(MOST_STARS)]
    whole = sum(steps) + 1
    for at, travelled in zip(path[1:], accumulate(steps), strict=True):
        stretches[int(MOST_STARS * travelled / whole)].append(at)
    return stretches


def _place_for_star(draft: Draft, stretch: Sequence[Point], random: Random) -> Point:
    for at in random.sample(stretch, len(stretch)):
        if draft.has_room(Kind.STAR, at):
            return at
    raise DeadEndError


def _check_timing(draft: Draft) -> None:
    """Every move is needed, and none needs an exact frame."""
    layout, plan = draft.layout, draft.plan
    for index in range(len(plan)):
        require(not Play(layout, without(plan, index)).finish().is_perfect)
        for frames in (-LEEWAY, LEEWAY):
            require(Play(layout, delayed(plan, index, frames)).finish().world.eaten_in)


def _check_devices(draft: Draft) -> None:
    """The plan needs every kind of device that the level has."""
    for kind in (Kind.BUBBLE, Kind.PUMP, Kind.HAT, Kind.BOUNCER, Kind.GRAB):
        # Of the grabs, only the automatic ones go: those that start with no rope, and so have no length.
        others = tuple(thing for thing in draft.things if thing["name"] != kind or "length" in thing)
        if others != draft.things:
            require(not Draft(others, draft.plan).play.is_perfect)
    if draft.count(Kind.GRAVITY_SWITCH):
        require(any(move.action == "toggle_gravity" for move in draft.plan))


def _check_luck(layout: Record, luck: float, random: Random) -> None:
    """Doing nothing never wins, and playing aimlessly seldom does."""
    wins = 0
    for _ in range(AIMLESS_PLAYS):
        wins += improvise(layout, [], random).world.eaten_in is not None
        require(wins <= luck * AIMLESS_PLAYS)
    require(Run(layout).finish().world.eaten_in is None)
