"""Intervals and ranks. Runs are compared level by level, because they all face the same levels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ALPHA = 0.05
RESAMPLES = 2_000

Vector = NDArray[np.float64]

Z_95 = NormalDist().inv_cdf(1 - ALPHA / 2)


class Interval(NamedTuple):
    low: float
    high: float


class RankRange(NamedTuple):
    best: int
    worst: int


def wilson(passed: float, total: float) -> Interval:
    """The 95% Wilson score interval, which stays honest near 0% and on small tasks."""
    if not total:
        return Interval(0.0, 1.0)
    rate, pull = passed / total, Z_95 * Z_95 / total
    centre = (rate + pull / 2) / (1 + pull)
    spread = Z_95 * math.sqrt(rate * (1 - rate) / total + pull / (4 * total)) / (1 + pull)
    return Interval(centre - spread if passed else 0.0, centre + spread if passed < total else 1.0)


def clustered_interval(values: Vector, clusters: Sequence[str]) -> Interval:
    """A seeded 95% bootstrap interval of the mean that resamples whole clusters."""
    _, members = np.unique(np.array(clusters, dtype=str), return_inverse=True)
    sums, sizes = np.bincount(members, weights=values), np.bincount(members)
    if len(sizes) > 1:
        draws = np.random.default_rng(0).integers(len(sizes), size=(RESAMPLES, len(sizes)))
        low, high = np.quantile(
            sums[draws].sum(axis=1) / sizes[draws].sum(axis=1), [ALPHA / 2, 1 - ALPHA / 2]
        )
        if not math.isclose(low, high):
            return Interval(float(low), float(high))
    return wilson(float(values.sum()), len(values))  # the bootstrap collapses when nothing varies


def paired_ranks(passes: Vector) -> list[RankRange]:
    """Rank ranges by exact McNemar tests. `passes` has a row for each run and a column for each level."""
    gains = _gains(passes)
    # Repeats give fractions. Rounding them against the leader keeps the test conservative.
    fewer = np.ceil(np.minimum(gains, gains.T) - 1e-9).astype(int)
    more = np.floor(np.maximum(gains, gains.T) + 1e-9).astype(int)
    return ranks_from_tests(_sign_test_table(passes.shape[1] + 1)[fewer + more, fewer], gains - gains.T)


def unpaired_ranks(passed: Vector, levels: int) -> list[RankRange]:
    """Rank ranges from each run's total alone, by two-proportion tests with Yates's correction."""
    totals, places = np.unique(passed, return_inverse=True)
    leads, pooled = totals[:, None] - totals, (totals[:, None] + totals) / (2 * levels)
    spreads = np.sqrt(2 * levels * pooled * (1 - pooled))
    z = np.maximum(abs(leads) - 1, 0) / np.where(spreads, spreads, 1)
    pairs = np.ix_(places, places)
    return ranks_from_tests(two_sided_p(z)[pairs], leads[pairs])


def two_sided_p(z: Vector) -> Vector:
    """The p-values of normal scores, from a table, since a ranking may have a million."""
    grid = np.arange(0, 10, 0.001)
    p_values: Vector = np.interp(abs(z), grid, [math.erfc(each / math.sqrt(2)) for each in grid])
    return p_values


def ranks_from_tests(p_values: Vector, leads: Vector) -> list[RankRange]:
    """The best and worst rank that each run could hold, Holm-corrected over that run's comparisons.

    `p_values[a, b]` tests runs a and b against each other, and `leads[a, b]` is how far a is ahead.
    """
    runs = len(leads)
    p_values = np.where(np.eye(runs, dtype=bool), np.inf, p_values)
    in_order = np.sort(p_values)[:, :-1]
    # Holm's method accepts a run's differences from the surest up, until one fails its bar.
    accepted = np.logical_and.accumulate(in_order * np.arange(runs - 1, 0, -1) <= ALPHA, axis=1)
    apart = p_values <= np.max(in_order, axis=1, where=accepted, initial=-1, keepdims=True)
    better = (apart & (leads.T > 0)).sum(axis=1)
    return list(map(RankRange, (1 + better).tolist(), (runs - apart.sum(axis=1) + better).tolist()))


def _gains(passes: Vector) -> Vector:
    """`gains[a, b]` is how much run a passes that run b does not."""
    # The product is right wherever either of the two passes each level wholly or not at all.
    gains: Vector = passes @ (1 - passes).T
    fractional = np.flatnonzero((passes % 1).any(axis=1))
    for run in fractional:
        gains[run, fractional] = np.maximum(passes[run] - passes[fractional], 0).sum(axis=1)
    return gains


@lru_cache(maxsize=16)
def _sign_test_table(most_tosses: int) -> Vector:
    """`table[n, k]` is the two-sided p-value of k or fewer heads in n tosses of a fair coin."""
    chances = np.zeros((most_tosses + 1, most_tosses // 2 + 2))
    chances[0, 0] = 1
    for tosses in range(1, most_tosses + 1):
        chances[tosses] = chances[tosses - 1] / 2
        chances[tosses, 1:] += chances[tosses - 1, :-1] / 2
    table: Vector = np.minimum(2 * chances.cumsum(axis=1), 1)
    return table


def holm_adjusted(p_values: Sequence[float] | Vector) -> Vector:
    """The p-values, raised to allow for how many tests were made."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1, dtype=np.float64)
