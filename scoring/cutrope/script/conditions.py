"""Conditions. Some remember earlier frames, so each is a recipe: `watch` starts it afresh on one run."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from scoring.cutrope.engine.geometry import Point, dot, minus, over
from scoring.cutrope.engine.units import DT
from scoring.cutrope.script.controls import Controls
from scoring.cutrope.script.subjects import Subject

Watch = Callable[[], bool]
"""Call it once a frame."""


class Condition(Protocol):
    def watch(self, controls: Controls) -> Watch: ...


@dataclass(frozen=True, slots=True)
class Fact:
    holds: Callable[[Controls], bool]

    def watch(self, controls: Controls) -> Watch:
        return lambda: self.holds(controls)


@dataclass(frozen=True, slots=True)
class Combined:
    combine: Callable[[Iterable[bool]], bool]
    parts: tuple[Condition, ...]

    def watch(self, controls: Controls) -> Watch:
        watches = [part.watch(controls) for part in self.parts]
        # A list, so that there is no short circuit: every memory sees every frame.
        return lambda: self.combine([holds() for holds in watches])


@dataclass(frozen=True, slots=True)
class Beyond:
    subject: Subject
    axis: int
    above: bool
    limit: float

    def watch(self, controls: Controls) -> Watch:
        def holds() -> bool:
            if (point := self.subject(controls.world)) is None:
                return False
            return point[self.axis] > self.limit if self.above else point[self.axis] < self.limit

        return holds


@dataclass(frozen=True, slots=True)
class Near:
    """Inside a circle, on at least the `entries`th visit, and for at least `seconds` on end."""

    subject: Subject
    centre: Point
    radius: float
    entries: float = 1
    seconds: float = 0

    def watch(self, controls: Controls) -> Watch:
        inside, entries, seconds = False, 0, 0.0

        def holds() -> bool:
            nonlocal inside, entries, seconds
            if (point := self.subject(controls.world)) is None:
                seconds = 0
                return False
            x, y = point[0] - self.centre[0], point[1] - self.centre[1]
            was_inside, inside = inside, x * x + y * y <= self.radius * self.radius
            entries += inside and not was_inside
            seconds = seconds + DT if inside else 0
            return inside and entries >= self.entries and seconds >= self.seconds

        return holds


@dataclass(frozen=True, slots=True)
class Still:
    subject: Subject
    seconds: float
    speed: float

    def watch(self, controls: Controls) -> Watch:
        point: Point | None = None
        seconds = 0.0

        def holds() -> bool:
            nonlocal point, seconds
            before, point = point, self.subject(controls.world)
            seconds = seconds + DT if before and point and self._is_slow(minus(point, before)) else 0
            return seconds >= self.seconds

        return holds

    def _is_slow(self, shift: Point) -> bool:
        velocity = over(shift, DT)
        return dot(velocity, velocity) <= self.speed * self.speed
