"""A run's results as vectors over its levels, from which every rate, interval and rank is worked out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypedDict

import numpy as np
from numpy.typing import NDArray

from scoring.core.task import Metric
from scoring.stats.intervals import Interval, RankRange, Vector, paired_ranks, unpaired_ranks, wilson

FULL_COVERAGE = 0.9

Mask = NDArray[np.bool_]


class Summary(TypedDict):
    passed: float | None
    total: int
    answered: int
    mean_score: float | None


@dataclass(frozen=True)
class Scores:
    """A run's mean pass, score and step efficiency on each level. The denominator is those that count."""

    passes: Vector
    """NaN where a level has no answer."""
    scores: Vector
    """NaN where it has no verdict: it has no answer, or none that we could judge."""
    efficiencies: Vector
    points: Vector
    """What the run is ranked by: its passes or its scores, as the task's metric says."""
    counted: Mask
    """The levels that count. The others keep their places, so that all runs on a task line up."""
    totals_only: bool = False
    """True for what `blinded` gives, where a place no longer stands for a level."""

    @classmethod
    def of(
        cls, passes: Vector, scores: Vector, efficiencies: Vector, metric: Metric = Metric.PASS_RATE
    ) -> Self:
        points = scores if metric is Metric.MEAN_SCORE else passes
        return cls(passes, scores, efficiencies, points, np.ones(len(passes), dtype=bool))

    @classmethod
    def from_bytes(cls, stored: bytes, metric: Metric = Metric.PASS_RATE) -> Self:
        passes, scores, efficiencies = np.frombuffer(stored, dtype="<f8").reshape(3, -1)
        return cls.of(passes, scores, efficiencies, metric)

    def to_bytes(self) -> bytes:
        return np.array([self.passes, self.scores, self.efficiencies], dtype="<f8").tobytes()

    @classmethod
    def unanswered(cls, total: int) -> Self:
        nothing = np.full(total, np.nan)
        return cls.of(nothing, nothing, nothing)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        passes, scores, efficiencies, points = np.hstack([part._vectors for part in parts])
        counted = np.hstack([part.counted for part in parts])
        return cls(passes, scores, efficiencies, points, counted, any(part.totals_only for part in parts))

    def only(self, levels: Mask) -> Self:
        """The scores with no other levels counting."""
        passes, scores, efficiencies, points = np.where(levels, self._vectors, np.nan)
        return type(self)(passes, scores, efficiencies, points, self.counted & levels, self.totals_only)

    def blinded(self, *, withheld: bool = False) -> Self:
        """Keeps how many levels were answered and, unless `withheld`, passed: not which, or how well."""
        places = np.arange(len(self.passes))
        passed = 0 if withheld else self.passed
        passes = np.where(places < self.answered, np.clip(passed - places, 0, 1), np.nan)
        verdicts = passes * np.nan if withheld else passes
        return type(self)(passes, verdicts, passes * 0, passes, places < self.total, totals_only=True)

    @property
    def _vectors(self) -> list[Vector]:
        return [self.passes, self.scores, self.efficiencies, self.points]

    @property
    def total(self) -> int:
        return int(np.count_nonzero(self.counted))

    @property
    def answered(self) -> int:
        return int(np.count_nonzero(np.isfinite(self.passes)))

    @property
    def has_verdict(self) -> Mask:
        return np.isfinite(self.scores)

    @property
    def judged(self) -> int:
        return int(np.count_nonzero(self.has_verdict))

    @property
    def tried(self) -> Self:
        """The scores on the levels with a verdict alone, which is all that a partial run can claim."""
        return self.only(self.has_verdict)

    @property
    def is_partial(self) -> bool:
        return not self.total or self.judged < FULL_COVERAGE * self.total

    @cached_property
    def passed(self) -> float:
        """A whole number, unless repeats disagree."""
        return _sum(self.passes)

    def passed_on(self, levels: Mask) -> float:
        return _sum(self.passes[levels])

    @cached_property
    def earned(self) -> float:
        """The sum of its `points`."""
        return _sum(self.points)

    @property
    def coverage(self) -> float:
        return _share(self.answered, self.total)

    @property
    def pass_rate(self) -> float:
        return _share(self.passed, self.total)

    @property
    def rate(self) -> float:
        """The figure by which the run is ranked: its pass rate or its mean score."""
        return _share(self.earned, self.total)

    @property
    def interval(self) -> Interval:
        """Of its `rate`. For a mean score it errs on the wide side."""
        return wilson(self.earned, self.total)

    @cached_property
    def mean_score(self) -> float | None:
        return None if self.totals_only else _share(float(np.nansum(self.scores)), self.total)

    @property
    def step_efficiency(self) -> float | None:
        """The mean over passed episodes. None if there are none, or the task has no steps."""
        efficiency = float(np.nansum(self.efficiencies))
        return efficiency / self.passed if efficiency else None

    def summary(self) -> Summary:
        return Summary(
            passed=self.passed, total=self.total, answered=self.answered, mean_score=self.mean_score
        )


def rank_ranges(runs: Sequence[Scores]) -> list[RankRange]:
    """The best and worst rank that each run could hold among these, which share their levels."""
    if not runs:
        return []
    if runs[0].totals_only:
        return unpaired_ranks(np.array([run.passed for run in runs], dtype=float), runs[0].total)
    return paired_ranks(np.nan_to_num([run.points for run in runs]))


def _sum(values: Vector) -> float:
    total = round(float(values[np.isfinite(values)].sum()), 6)
    return int(total) if total.is_integer() else total


def _share(part: float, whole: int) -> float:
    return part / whole if whole else 0.0
