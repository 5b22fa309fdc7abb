"""From verdicts to a run's figures on one task. The denominator is always every ranked level."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypedDict

import numpy as np
from numpy.typing import NDArray

from scoring.core.verdict import Evidence, Status
from scoring.predictions import ReplyState
from scoring.stats.intervals import Interval, Vector, wilson

FULL_COVERAGE = 0.9


class Outcome(NamedTuple):
    """As much of one verdict as the figures need."""

    level: Hashable
    status: str
    score: float
    efficiency: float | None
    evidence: str
    state: str


class Summary(TypedDict):
    passed: float
    total: int
    answered: int
    mean_score: float


@dataclass(frozen=True, slots=True)
class Scores:
    """A run's mean pass, score and step efficiency on each level. NaN marks a level with no answer."""

    passes: Vector
    scores: Vector
    efficiencies: Vector

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        return cls(*np.frombuffer(stored, dtype="<f8").reshape(3, -1))

    def to_bytes(self) -> bytes:
        return np.array([self.passes, self.scores, self.efficiencies], dtype="<f8").tobytes()

    @classmethod
    def unanswered(cls, total: int) -> Self:
        return cls(*np.full((3, total), np.nan))

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        return cls(*np.hstack([[part.passes, part.scores, part.efficiencies] for part in parts]))

    def only(self, levels: NDArray[np.bool_]) -> Self:
        return type(self)(self.passes[levels], self.scores[levels], self.efficiencies[levels])

    @property
    def total(self) -> int:
        return len(self.passes)

    @property
    def answered(self) -> int:
        return int(np.isfinite(self.passes).sum())

    @property
    def passed(self) -> float:
        """A whole number, unless repeats disagree."""
        passed = round(float(np.nansum(self.passes)), 6)
        return int(passed) if passed.is_integer() else passed

    @property
    def coverage(self) -> float:
        return _share(self.answered, self.total)

    @property
    def pass_rate(self) -> float:
        return _share(self.passed, self.total)

    @property
    def tried_rate(self) -> float:
        """The pass rate on the answered levels alone, which is all that a partial run can claim."""
        return _share(self.passed, self.answered)

    @property
    def interval(self) -> Interval:
        return wilson(self.passed, self.total)

    @property
    def mean_score(self) -> float:
        return _share(float(np.nansum(self.scores)), self.total)

    @property
    def step_efficiency(self) -> float | None:
        """The mean over passed episodes. None if there are none, or the task has no steps."""
        efficiency = float(np.nansum(self.efficiencies))
        return efficiency / self.passed if efficiency else None

    def summary(self) -> Summary:
        return Summary(
            passed=self.passed, total=self.total, answered=self.answered, mean_score=self.mean_score
        )


@dataclass(frozen=True, slots=True)
class Tally:
    scores: Scores
    evidence: Evidence
    kinds: Counter[str]
    """How many answers ended in each way: a status, or for a reply that did not pass, how it broke off."""
    judged: int
    """The levels on which some answer could be judged."""


def tally(ranked_levels: Sequence[Hashable], outcomes: Sequence[Outcome]) -> Tally:
    """Repeats are averaged within a level first, so every level weighs the same."""
    columns = {level: column for column, level in enumerate(ranked_levels)}
    counted = [outcome for outcome in outcomes if outcome.level in columns]
    sums, repeats = np.zeros((3, len(columns))), np.zeros(len(columns))
    for outcome in counted:
        sums[:, columns[outcome.level]] += (
            outcome.status == Status.PASSED,
            outcome.score,
            outcome.efficiency or 0,
        )
        repeats[columns[outcome.level]] += 1
    evidence = {Evidence(outcome.evidence) for outcome in _telling(counted) or outcomes}
    return Tally(
        scores=Scores(*sums / np.where(repeats, repeats, np.nan)),
        evidence=max(evidence, key=list(Evidence).index, default=Evidence.REPLAYED),
        kinds=Counter(map(_kind, counted)),
        judged=len({outcome.level for outcome in counted if outcome.status != Status.UNSCORABLE}),
    )


def _telling(outcomes: list[Outcome]) -> list[Outcome]:
    """The outcomes whose evidence matters. Only passes raise a rate, so a run is as sound as they are."""
    return [outcome for outcome in outcomes if outcome.status == Status.PASSED] or outcomes


def _kind(outcome: Outcome) -> str:
    unexplained = outcome.status == Status.PASSED or outcome.state == ReplyState.COMPLETE
    return str(outcome.status if unexplained else outcome.state)


def _share(part: float, whole: int) -> float:
    return part / whole if whole else 0.0
