"""One conveyor belt, and how it moves and spaces its riders."""

import math
from dataclasses import dataclass

from scoring.cutrope.engine.cargo import carry_to, grip_of, hold_on
from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import Point, clamp, dot, minus, norm, plus, times
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.units import LEVEL_SCALE

REPULSION = 600
SETTLING_SPEED = 800
END_SPEED = 1500
"""How fast a rider is hurried through the ends, where it wraps round."""
NEGLIGIBLE = 0.001


@dataclass(slots=True)
class Seat:
    place: float
    next_place: float
    settling: bool = True
    """Still on its way to the belt's middle line."""
    departing: bool = False


class Belt:
    def __init__(self, entry: Entry) -> None:
        self.start, self.length, self.width = entry.at, entry.length("length"), entry.length("width")
        self.angle = -entry.number("angle", 0)
        heading = math.radians(self.angle)
        self.along = math.cos(heading), math.sin(heading)
        self._across = math.cos(heading - math.pi / 2), math.sin(heading - math.pi / 2)
        self.manual = entry.attributes.get("type") == "manual"
        speed = (entry.number("velocity", 0) * 1.44) / (LEVEL_SCALE * LEVEL_SCALE)
        self.speed = speed if entry.attributes.get("direction") == "forward" else -speed
        self.active = False
        self.seats: dict[Prop, Seat] = {}
        self._seniority: dict[Prop, int] = {}
        self._nudge = 0.0

    @property
    def at(self) -> Point:
        return plus(self.start, times(self.along, self.length / 2))

    def is_under(self, prop: Prop, margin: float = 0) -> bool:
        offset = minus(grip_of(prop), self.start)
        return (
            -margin <= dot(offset, self.along) <= self.length + margin
            and abs(dot(offset, self._across)) <= self.width / 2 + margin
        )

    def board(self, prop: Prop) -> None:
        place = clamp(dot(minus(grip_of(prop), self.start), self.along), 0, self.length)
        self.seats[prop] = Seat(place, place)
        self._seniority.setdefault(prop, len(self._seniority))

    def drag(self) -> None:
        """As in the reference's scoring, dragging moves nothing."""
        if self.manual:
            self._nudge = 0
            self.seats = {prop: seat for prop, seat in self.seats.items() if not seat.departing}

    def move(self, seconds: float) -> None:
        shift = self._nudge if self.manual else (seconds * self.speed) * 10
        self.active = abs(shift) > NEGLIGIBLE
        self.seats = {
            prop: seat for prop, seat in self.seats.items() if not seat.departing or self.is_under(prop)
        }
        riders = {prop: seat for prop, seat in self.seats.items() if not seat.departing}
        at_ends = {self._carry(prop, riders, shift, seconds): seat for prop, seat in riders.items()}
        for seat in self.seats.values():
            seat.place = seat.next_place
            if seat.place > self.length:
                seat.place -= self.length
            elif seat.place < 0:
                seat.place += self.length
        self._hurry(at_ends.get("start"), at_ends.get("end"), END_SPEED * seconds)

    def _hurry(self, at_start: Seat | None, at_end: Seat | None, push: float) -> None:
        self._nudge = 0
        if at_start and at_end:
            at_start.place += push
            at_end.place -= push
        elif at_start or at_end:
            self._nudge = push if at_start else -push

    def _carry(self, prop: Prop, riders: dict[Prop, Seat], shift: float, seconds: float) -> str | None:
        """Move one rider. Gives the end of the belt that it is at, if any."""
        seat, size = riders[prop], hold_on(prop).size
        place = seat.place + shift
        if place >= self.length:
            place -= self.length
        elif place <= 0:
            place += self.length
        half = norm((size[0] * self.along[0], size[1] * self.along[1])) / 2
        if place < half:
            end, shown = "start", half * (0.5 + (0.5 * place) / half)
        elif self.length - place < half:
            end, shown = "end", self.length - half * (0.5 + (0.5 * (self.length - place)) / half)
        else:
            end, shown = None, place
            for other in riders:
                place -= self._repulsion(prop, other) * seconds
        goal = plus(self.start, times(self.along, shown))
        carry_to(prop, self._settle(seat, grip_of(prop), goal, seconds) if seat.settling else goal)
        seat.next_place = place
        return end

    def _repulsion(self, prop: Prop, other: Prop) -> float:
        gap = self.seats[other].place - self.seats[prop].place
        sizes = plus(hold_on(prop).size, hold_on(other).size)
        if other is prop or not 0.25 * dot(sizes, sizes) > gap * gap:
            return 0
        if abs(gap) < NEGLIGIBLE:
            return REPULSION if self._seniority[other] > self._seniority[prop] else -REPULSION
        return math.copysign(max(abs(gap), REPULSION), gap)

    def _settle(self, seat: Seat, grip: Point, goal: Point, seconds: float) -> Point:
        way, normal, step = minus(goal, grip), (self.along[1], -self.along[0]), SETTLING_SPEED * seconds
        aside = times(normal, dot(way, normal) / norm(self.along))
        if dot(aside, aside) >= step * step:
            aside = times(aside, (norm(aside) - step) / norm(aside))
        else:
            seat.settling = False
        return plus(grip, minus(way, aside))
