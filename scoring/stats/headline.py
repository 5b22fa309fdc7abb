"""One figure over several tasks, with its interval and rank.

Both come from the bootstrap that resamples levels within each task. The figure is a weighted sum of the
levels' points, so that bootstrap's covariance is worked out exactly, with no draws and no seed.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from scoring.core.benchmarks import Formula, Published
from scoring.stats.intervals import Interval, RankRange, Vector, ranks_from_tests, two_sided_p, wilson
from scoring.stats.scores import Mask, Scores


class Headline(NamedTuple):
    score: float
    interval: Interval
    rank: RankRange | None = None


class Weights(NamedTuple):
    """A formula as it applies to some tasks: the figure is `rates @ tasks - offset`, kept within 0 and 1."""

    tasks: Vector
    offset: float

    @classmethod
    def of(cls, formula: Formula, sizes: Sequence[int], chances: Sequence[float | None]) -> "Weights":
        """Takes each task's number of levels and its chance. A task with no blind guess has None, for 0."""
        shares = np.array(sizes) / sum(sizes) if formula.pools_levels else np.full(len(sizes), 1 / len(sizes))
        floors = np.array([chance or 0 for chance in chances]) * formula.rescales
        return cls(shares / (1 - floors), float(shares @ (floors / (1 - floors))))

    def figure(self, rates: Sequence[float] | Vector) -> float:
        return min(max(round(float(self.tasks @ rates) - self.offset, 12), 0.0), 1.0)


def headlines(
    formula: Formula, rows: Sequence[Sequence[Scores]], chances: Sequence[float | None]
) -> list[Headline]:
    """Each row's figure and its rank among them. A row has scores on each task, on the same levels."""
    if not rows:
        return []
    sizes = np.array([scores.total for scores in rows[0]])
    weights = Weights.of(formula, sizes.tolist(), chances)
    points = [np.nan_to_num([run.points[run.counted] for run in runs]) for runs in zip(*rows, strict=True)]
    rates = np.array([task.mean(axis=1) for task in points]).T
    # Scaled so that the product of two rows' deviations is the covariance of their figures.
    scales = weights.tasks / np.sqrt(sizes * np.maximum(sizes - 1, 1))
    deviations = np.hstack(
        [(task - task.mean(axis=1)[:, None]) * by for task, by in zip(points, scales, strict=True)]
    )
    variances = (deviations**2).sum(axis=1)
    paired = not any(scores.totals_only for scores in rows[0])
    spreads = variances[:, None] + variances - (2 * deviations @ deviations.T if paired else 0)
    # One more disagreement each way, as in a single task's paired interval, keeps a few from looking sure.
    spreads += 2 * np.average((weights.tasks / sizes) ** 2, weights=weights.tasks)
    figures = rates @ weights.tasks
    leads = figures[:, None] - figures
    ranks = ranks_from_tests(two_sided_p(leads / np.sqrt(spreads)), leads)
    return [
        Headline(weights.figure(own), _interval(weights, sizes, own, variance), rank)
        for own, variance, rank in zip(rates, variances, ranks, strict=True)
    ]


def _interval(weights: Weights, sizes: Vector, rates: Vector, variance: float) -> Interval:
    """Wilson's interval for as many trials as the variance is worth, which keeps its coverage near 0%."""
    scale = float(weights.tasks.sum())
    rate = min(float(weights.tasks @ rates) / scale, 1)
    if 0 < rate < 1 and not math.isclose(rate, 1):
        # The bootstrap sees no doubt in a task with all passed or none, so that gets half a level's worth.
        variance += float(((rates % 1 == 0) * (weights.tasks / sizes) ** 2).sum()) / 2
    worth = (
        rate * (1 - rate) * scale**2 / variance
        if variance > 1e-15
        else scale**2 / (weights.tasks**2 / sizes).sum()
    )
    low, high = wilson(rate * worth, worth)
    return Interval(weights.figure(np.full(len(sizes), low)), weights.figure(np.full(len(sizes), high)))


def group_levels(published: Published, facets: Sequence[Mapping[str, str]]) -> dict[str, Mask]:
    """Which of these levels lie in each of a paper's groups, less the groups that have none."""
    values = np.array([level.get(published.facet, "") for level in facets])
    groups = {group.name: np.isin(values, group.values) for group in published.groups}
    return {name: levels for name, levels in groups.items() if levels.any()}
