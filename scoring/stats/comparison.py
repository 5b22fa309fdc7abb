"""How far apart two runs are, and whether luck could explain it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import NormalDist
from typing import Self

import numpy as np

from scoring.stats.intervals import ALPHA, Z_95, Interval, RankRange, Vector, holm_adjusted, wilson

POWER = 0.8
USUAL_DISAGREEMENT = 0.2


def detectable_gap(levels: int, disagreement: float = USUAL_DISAGREEMENT) -> float:
    """Roughly the smallest true gap found four times in five, if two runs disagree on a share of levels."""
    return min((Z_95 + NormalDist().inv_cdf(POWER)) * math.sqrt(disagreement / levels), 1)


@dataclass(frozen=True, slots=True)
class Paired:
    """Two runs on the same levels. Only the levels on which they disagree tell them apart."""

    gained: float
    """What the first passes and the second does not. Repeats make it fractional."""
    lost: float
    levels: int

    @classmethod
    def of(cls, first: Vector, second: Vector) -> Self:
        """Takes two runs' passes on one or more levels. A level with no answer counts as failed."""
        steps = np.nan_to_num(first) - np.nan_to_num(second)
        gained, lost = (round(float(np.maximum(side, 0).sum()), 9) for side in (steps, -steps))
        return cls(gained, lost, len(steps))

    @property
    def difference(self) -> float:
        return (self.gained - self.lost) / self.levels

    @property
    def interval(self) -> Interval:
        """Bonett and Price's 95% interval. It adds one disagreement each way, and so never collapses."""
        levels = self.levels + 2
        centre = (self.gained - self.lost) / levels
        spread = Z_95 * math.sqrt((self._disagreement - centre**2) / levels)
        return Interval(max(centre - spread, -1), min(centre + spread, 1))

    @property
    def p_value(self) -> float:
        """The exact McNemar test. As on the boards, fractions are rounded against the leader."""
        fewer, more = math.ceil(min(self.gained, self.lost)), math.floor(max(self.gained, self.lost))
        tosses = fewer + more
        ways = accumulate(
            range(fewer), lambda count, heads: count * (tosses - heads) // (heads + 1), initial=1
        )
        return min(2 * sum(ways) / (1 << tosses), 1)

    @property
    def detectable(self) -> float:
        return detectable_gap(self.levels, self._disagreement)

    @property
    def _disagreement(self) -> float:
        return (self.gained + self.lost + 2) / (self.levels + 2)


def rank_among(run: Vector, rivals: Sequence[Vector]) -> RankRange:
    """The range that `paired_ranks` would give one run, without testing its rivals against each other."""
    pairs = [Paired.of(run, rival) for rival in rivals]
    p_values = holm_adjusted([pair.p_value for pair in pairs])
    gaps = [pair.difference for pair, p_value in zip(pairs, p_values, strict=True) if p_value <= ALPHA]
    return RankRange(1 + sum(gap < 0 for gap in gaps), 1 + len(rivals) - sum(gap > 0 for gap in gaps))


def unpaired_interval(first: float, second: float, levels: int) -> Interval:
    """Newcombe's 95% interval for a difference. It needs only two totals, so it betrays no single level."""
    (first_low, first_high), (second_low, second_high) = wilson(first, levels), wilson(second, levels)
    first, second = first / levels, second / levels
    return Interval(
        first - second - math.hypot(first - first_low, second_high - second),
        first - second + math.hypot(first_high - first, second - second_low),
    )
