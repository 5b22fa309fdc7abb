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

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and (self.at_least is None or self.value >= self.at_least)

    def __str__(self) -> str:
        """A row of a Markdown table."""
        bounds = {"≤": self.at_most, "≥": self.at_least}
        target = "".join(
            f"{sign} {bound:g} {self.unit}" for sign, bound in bounds.items() if bound is not None
        )
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"| {self.name} | {value} {self.unit} | {target}{'' if self.met else ' **missed**'} |".replace(
            "  ", " "
        )


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
