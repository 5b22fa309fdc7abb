"""How a conveyor belt holds each kind of thing that it can carry."""

import math
from typing import NamedTuple

from scoring.cutrope.engine.bouncers import Bouncer
from scoring.cutrope.engine.geometry import Point, minus, plus, turned
from scoring.cutrope.engine.hats import Hat
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.pumps import Pump
from scoring.cutrope.engine.stars import Star
from scoring.cutrope.engine.steam import Pipe


class Hold(NamedTuple):
    size: Point
    margin: float
    """How far beyond its borders a belt can take the thing over from another."""
    offset: Point = (0, 0)
    """From the thing's position to the point that the belt grips, before it is turned."""


def hold_on(prop: Prop) -> Hold:
    match prop:
        case Star():
            return Hold((61.5 * 0.9, 61.5 * 0.9), 15)
        case Hat():
            return Hold((324 * 0.28, 324 * 0.28), 324 * 0.28 / 2, (-2.1 * 1.875, 16 * 1.875))
        case Pipe():
            return Hold((40, 56), 12)
        case Pump():
            return Hold((108, 108), 54, (0.8, -1.2))
        case Bouncer():
            return Hold(prop.shape, sum(prop.shape) / 4)
        case _:  # a bubble
            return Hold((114, 114), 57)


def grip_of(prop: Prop) -> Point:
    return plus(prop.at, _grip_offset(prop))


def carry_to(prop: Prop, grip: Point) -> None:
    prop.at = minus(grip, _grip_offset(prop))
    if isinstance(prop, Pipe):
        prop.carried = True


def _grip_offset(prop: Prop) -> Point:
    return turned(hold_on(prop).offset, math.radians(prop.angle))
