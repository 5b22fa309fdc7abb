"""Events that wait."""

from collections.abc import Callable
from dataclasses import dataclass

from scoring.cutrope.engine.units import DT


@dataclass(slots=True, eq=False)
class Timer:
    seconds: float
    event: Callable[[], object]


def tick(timers: list[Timer]) -> None:
    """Rounding decides the frame in which an event fires: 0.1 s takes seven frames, not six."""
    for timer in timers.copy():
        timer.seconds -= DT
        if timer.seconds <= 0 and timer in timers:  # an earlier event may have cancelled it
            timers.remove(timer)
            timer.event()
