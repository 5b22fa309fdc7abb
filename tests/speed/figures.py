"""A measurement beside its target."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None
    held_to: float | None = None
    """Where docs/performance.md says why `at_most` is out of reach: the most that is not a step back."""

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and (self.at_least is None or self.value >= self.at_least)

    @property
    def fails(self) -> bool:
        return not self.met and (self.held_to is None or self.value > self.held_to)

    def __str__(self) -> str:
        """A row of a Markdown table."""
        bounds = {"≤": self.at_most, "≥": self.at_least}
        target = "".join(
            f"{sign} {bound:g} {self.unit}" for sign, bound in bounds.items() if bound is not None
        )
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        if not self.met:
            target += " **missed**" if self.fails else f" missed, held to {self.held_to:g}"
        return f"| {self.name} | {value} {self.unit} | {target} |".replace("  ", " ")


def pace() -> Figure:
    """A shared host's speed varies from minute to minute, and this shows how it was."""
    return Figure("The machine's pace: a fixed loop", seconds(lambda: sum(n * n for n in range(10**7))), "s")


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
