"""A human baseline's rate and interval. Attempts are not independent: they share people, and share levels."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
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
    by_person, by_level = _variance(residuals, people), _variance(residuals, levels)
    variance = max(by_person + by_level - _variance(residuals, np.arange(len(trials))), by_person, by_level)
    clusters = min(len(played), len(level_names))
    # Where nothing varies, nothing shows how alike one person's attempts are: count each cluster once.
    worth = min(rate * (1 - rate) / variance, 1 / float(weights @ weights)) if variance > 1e-12 else clusters
    level_weights = dict(zip(level_names, np.bincount(levels, weights).tolist(), strict=True))
    return HumanRate(rate, _interval(rate, worth, len(trials), clusters), level_weights)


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
