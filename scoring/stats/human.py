"""A human baseline's rate and interval. Attempts are not independent: they share people, and share levels."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scoring.stats.intervals import ALPHA, Interval, Vector, wilson

TYPICAL_SHARE = 0.15
"""Of the variance in passing, what a forecast puts down to who plays, and again to which level."""


class Trial(NamedTuple):
    person: Hashable
    level: Hashable
    passed: float
    """Or its score, on a task that is ranked by that."""


@dataclass(frozen=True, slots=True)
class HumanRate:
    rate: float
    interval: Interval
    level_weights: dict[Hashable, float]
    """Each level's share of the rate, by which a model's results are weighed to compare like with like."""
    trials: Sequence[Trial] = field(repr=False)
    residuals: Vector = field(repr=False, compare=False)
    """How far each trial pulls the rate from where it is."""


def human_rate(trials: Sequence[Trial]) -> HumanRate:
    """The average person's pass rate: people weigh the same, however many levels each has played.

    The variance is clustered both ways (people + levels - attempts). It gives the number of independent
    trials that the data is worth, for a Wilson interval with Student's t for the fewer kind of cluster.
    """
    people, _ = _numbered([trial.person for trial in trials])
    levels, level_names = _numbered([trial.level for trial in trials])
    passed = np.array([trial.passed for trial in trials], dtype=float)
    played = np.bincount(people)
    weights = 1 / (played[people] * len(played))
    rate = float(np.average(passed, weights=weights))

    residuals = weights * (passed - rate)
    variance = _two_way_variance(residuals, people, levels)
    clusters = min(len(played), len(level_names))
    # Where nothing varies, nothing shows how alike one person's attempts are: count each cluster once.
    worth = min(rate * (1 - rate) / variance, 1 / float(weights @ weights)) if variance > 1e-12 else clusters
    level_weights = dict(zip(level_names, np.bincount(levels, weights).tolist(), strict=True))
    return HumanRate(rate, _interval(rate, worth, len(trials), clusters), level_weights, trials, residuals)


def joint_rate(rates: Sequence[HumanRate], weights: Vector) -> tuple[float, Interval]:
    """The weighted mean of several tasks' rates, with its interval.

    A person is one cluster across all the tasks, since whoever is good at one tends to be good at the next.
    """
    shares = weights / weights.sum()
    people, persons = _numbered([trial.person for each in rates for trial in each.trials])
    levels, level_names = _numbered(
        [(task, trial.level) for task, each in enumerate(rates) for trial in each.trials]
    )
    residuals = np.hstack([share * each.residuals for share, each in zip(shares, rates, strict=True)])
    rate = min(float(shares @ [each.rate for each in rates]), 1.0)
    variance = _two_way_variance(residuals, people, levels)
    worth: float = (clusters := min(len(persons), len(level_names)))
    if variance > 1e-12:
        worth = rate * (1 - rate) / variance
    return rate, _interval(rate, worth, len(residuals), clusters)


def expected_margin(people: int, levels: int, each: int) -> float:
    """Half the width of the interval to expect if `people` play `each` of `levels`, at a rate of 50%."""
    attempts = people * each
    played = min(levels, attempts)
    worth = 1 / (TYPICAL_SHARE / people + TYPICAL_SHARE / played + (1 - 2 * TYPICAL_SHARE) / attempts)
    low, high = _interval(0.5, worth, attempts, min(people, played))
    return (high - low) / 2


def _interval(rate: float, worth: float, attempts: int, clusters: int) -> Interval:
    worth *= (_student_t(max(attempts - 1, 1)) / _student_t(max(clusters - 1, 1))) ** 2
    return wilson(rate * worth, worth)


def _numbered(names: Sequence[Hashable]) -> tuple[NDArray[np.intp], list[Hashable]]:
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return np.array([numbers[name] for name in names], dtype=np.intp), list(numbers)


def _two_way_variance(residuals: Vector, people: NDArray[np.intp], levels: NDArray[np.intp]) -> float:
    by_person, by_level = _variance(residuals, people), _variance(residuals, levels)
    return max(by_person + by_level - _variance(residuals, np.arange(len(residuals))), by_person, by_level)


def _variance(residuals: Vector, clusters: NDArray[np.intp]) -> float:
    sums = np.bincount(clusters, residuals)
    return float(sums @ sums) * len(sums) / max(len(sums) - 1, 1)


def _student_t(freedom: int) -> float:
    """The two-sided critical value, by Fisher's expansion about the normal one."""
    z = NormalDist().inv_cdf(1 - ALPHA / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
