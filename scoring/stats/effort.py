"""What answers took: tokens, steps and invalid actions, and what that costs at a stated price."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from scoring.stats.scores import FULL_COVERAGE, Scores

Efforts = NDArray[np.float32]
"""A row for each field of `Effort` and a column for each level. NaN where it is not known."""
TOKEN_ROWS = 2
STORED_TYPE = "<f4"


class Price(NamedTuple):
    """US dollars for a million tokens."""

    input: float
    output: float


class Effort(NamedTuple):
    """Of one answer, or a mean for each level. None where it is not known, or the task has no steps."""

    input_tokens: float | None = None
    output_tokens: float | None = None
    steps: float | None = None
    invalid_actions: float | None = None
    """Turns that held no action that could be taken. A move into a wall is valid, and only fails."""

    @classmethod
    def of(
        cls, input_tokens: int | None, output_tokens: int | None, detail: Mapping[str, Any], turns: int | None
    ) -> Self:
        """Takes a verdict's `detail`, and the length of the transcript if there is one.

        An action that was refused in play is no part of the answer, so only the transcript tells of it.
        """
        steps, invalid = detail.get("steps"), detail.get("invalid_actions")
        if turns and steps is not None:
            invalid = max(turns - steps, invalid or 0)
        return cls(input_tokens, output_tokens, steps, invalid)

    @property
    def tokens(self) -> float | None:
        if self.input_tokens is None or self.output_tokens is None:
            return None
        return self.input_tokens + self.output_tokens

    def cost(self, price: Price | None) -> float | None:
        """In US dollars. None unless the price and both counts of tokens are known."""
        if price is None or self.input_tokens is None or self.output_tokens is None:
            return None
        return (self.input_tokens * price.input + self.output_tokens * price.output) / 1e6


class EffortColumns(NamedTuple):
    """Which columns a table of some efforts has anything to put in."""

    steps: bool
    tokens: bool

    @classmethod
    def of(cls, efforts: Sequence[Effort]) -> Self:
        return cls(
            any(each.steps is not None for each in efforts),
            any((each.input_tokens, each.output_tokens) != (None, None) for each in efforts),
        )


def efforts_by_level(levels: int, answers: Sequence[tuple[int, Effort]]) -> Efforts:
    """Takes each answer's column and effort. A level's repeats are averaged."""
    places = np.array([place for place, _ in answers], dtype=int)
    values = np.array([effort for _, effort in answers], dtype=float).reshape(-1, len(Effort._fields)).T
    sums = np.array([np.bincount(places, np.nan_to_num(row), levels) for row in values])
    known = np.array([np.bincount(places, np.isfinite(row), levels) for row in values])
    return np.where(known, sums / np.maximum(known, 1), np.nan).astype(STORED_TYPE)


def efforts_to_bytes(efforts: Efforts | None) -> bytes:
    return b"" if efforts is None or np.isnan(efforts).all() else efforts.tobytes()


def efforts_from_bytes(stored: bytes) -> Efforts | None:
    return np.frombuffer(stored, STORED_TYPE).reshape(len(Effort._fields), -1) if stored else None


def mean_effort(efforts: Efforts | None, scores: Scores) -> Effort:
    """On the answered levels that count. Tokens are left out unless nearly all of those levels give them."""
    if efforts is None:
        return Effort()
    means: list[float | None] = []
    for row, values in enumerate(efforts[:, scores.counted]):
        known = values[np.isfinite(values)]
        enough = FULL_COVERAGE * scores.answered if row < TOKEN_ROWS else 0
        means.append(float(known.mean(dtype=float)) if len(known) >= max(enough, 1) else None)
    return Effort(*means)


def frontier(points: Sequence[tuple[float, float]]) -> list[bool]:
    """For each cost and rate, whether no other point is as cheap and as good, and better in either."""
    kept: list[tuple[float, float]] = []
    for point in sorted(points, key=lambda point: (point[0], -point[1])):
        if not kept or point[1] > kept[-1][1]:
            kept.append(point)
    return [point in kept for point in points]


def dollars(cost: float) -> str:
    """To the cent or, below a dollar, to two significant digits."""
    if not 0 < cost < 0.995:
        return f"${cost:,.2f}"
    return f"${cost:.{max(1 - int(np.floor(np.log10(cost))), 2)}f}"
