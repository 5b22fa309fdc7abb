"""Wheels, which wind a rope in and out."""

import math
from itertools import pairwise

from scoring.cutrope.engine.geometry import Point, clamp, distance
from scoring.cutrope.engine.ropes import SEGMENT, Rope

HANDLE = 45
FASTEST = 4.21875
LONGEST = 1237.5
SLACK_PER_SEGMENT = 81.75


def wind(rope: Rope, hub: Point, degrees: float) -> None:
    """A positive turn lets rope out."""
    # The game measures the turn from a pointer's place on the handle, and its rounding shows in the result.
    (x, y), angle = hub, math.radians(degrees)
    measured = math.degrees(math.atan2(y + HANDLE * math.sin(angle) - y, x + HANDLE * math.cos(angle) - x))
    amount = clamp(abs(measured), 1, FASTEST)
    if measured > 0:
        _let_out(rope, amount)
    else:
        _take_in(rope, amount)


def _let_out(rope: Rope, amount: float) -> None:
    load, end = rope.load, rope.masses[-2]
    link = load.link_to(end)
    if not link or sum(distance(a.at, b.at) for a, b in pairwise(rope.masses)) >= LONGEST:
        return
    length = amount + link.length
    if length <= SEGMENT:
        load.change_link(link, length)
    else:
        load.change_link(link, length - SEGMENT, rope.add_mass(end.at))


def _take_in(rope: Rope, amount: float) -> None:
    if len(rope.masses) <= 3:
        return
    load = rope.load
    link = load.link_to(rope.masses[-2])
    if link and link.length - amount >= 1:
        load.change_link(link, link.length - amount)
    else:
        rope.masses = (*rope.masses[:-2], load)
        if link:
            load.change_link(link, (SEGMENT + (link.length - amount)) + 1, rope.masses[-2])
    load.set_slack_length((len(rope.masses) - 1) * SLACK_PER_SEGMENT)
