"""A few entries side by side on one level set, and every pair of them tested."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from scoring.stats.comparison import Paired, unpaired_interval
from scoring.stats.intervals import ALPHA, Interval, holm_adjusted
from scoring.stats.scores import Scores
from tasks_app.catalog.models import LevelSet
from tasks_app.insights.entries import Contender, lettered
from tasks_app.leaderboards.ranking import Row

AXIS_ENDS = (0.1, 0.25, 0.5, 1.0)


@dataclass(frozen=True, slots=True)
class Gap:
    """The first's pass rate less the second's."""

    difference: float
    interval: Interval
    p_value: float | None = None
    """Holm-corrected over the comparison's pairs. None where the runs may not be paired."""
    detectable: float | None = None

    @property
    def is_clear(self) -> bool:
        return self.interval.low > 0 if self.p_value is None else self.p_value <= ALPHA


@dataclass(frozen=True, slots=True)
class Pair:
    """Two entries. If they have a gap, the first is the one with the higher rate."""

    first: Contender
    second: Contender
    gap: Gap | None = None
    obstacle: str = ""
    """Why there is no gap."""


class Comparison:
    def __init__(self, level_set: LevelSet, contenders: list[Contender]) -> None:
        self.level_set, self.contenders = level_set, contenders
        self.sealed = level_set.edition.sealed

    @cached_property
    def partial(self) -> list[Contender]:
        return [contender for contender in self.contenders if contender.run.is_partial]

    @cached_property
    def common(self) -> NDArray[np.bool_]:
        """The levels that count for every run and that every partial run tried."""
        common = np.ones(self.level_set.ranked_count, dtype=bool)
        for contender in [] if self.sealed else self.contenders:
            common &= contender.run.shown.counted
        return common

    @property
    def size(self) -> int:
        return min(self.scores(contender).total for contender in self.contenders)

    @property
    def is_mixed(self) -> bool:
        return len({contender.run.protocol for contender in self.contenders}) > 1

    def scores(self, contender: Contender) -> Scores:
        return contender.run.scores.only(self.common)

    @property
    def standings(self) -> list[tuple[Contender, Scores]]:
        return [(contender, self.scores(contender)) for contender in self.contenders]

    @cached_property
    def pairs(self) -> list[Pair]:
        pairs = [self._pair(*two) for two in combinations(self.contenders, 2)]
        tested = {
            place: (pair.gap, pair.gap.p_value)
            for place, pair in enumerate(pairs)
            if pair.gap and pair.gap.p_value is not None
        }
        corrected = holm_adjusted([p_value for _, p_value in tested.values()]).tolist()
        for (place, (gap, _)), p_value in zip(tested.items(), corrected, strict=True):
            pairs[place] = replace(pairs[place], gap=replace(gap, p_value=p_value))
        return pairs

    @property
    def clear_pairs(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.gap and pair.gap.is_clear]

    @property
    def obstacles(self) -> list[str]:
        return sorted({pair.obstacle for pair in self.pairs if pair.obstacle})

    @property
    def axis_end(self) -> float:
        """The gap at either end of the drawn intervals."""
        widest = max((pair.gap.interval.high for pair in self.pairs if pair.gap), default=0)
        return next(end for end in AXIS_ENDS if end >= min(widest, 1))

    def _pair(self, first: Contender, second: Contender) -> Pair:
        if obstacle := self._obstacle(first, second):
            return Pair(first, second, obstacle=obstacle)
        first, second = sorted((first, second), key=lambda contender: -self.scores(contender).earned)
        return Pair(first, second, self._gap(self.scores(first), self.scores(second)))

    def _gap(self, first: Scores, second: Scores) -> Gap:
        if self.sealed:  # paired with a run that solves one level, an entry would give away its verdict on it
            interval = unpaired_interval(first.passed, second.passed, self.size)
            return Gap(first.pass_rate - second.pass_rate, interval)
        paired = Paired.of(first.points[self.common], second.points[self.common])
        return Gap(paired.difference, paired.interval, paired.p_value, paired.detectable)

    def _obstacle(self, first: Contender, second: Contender) -> str:
        one, other = first.run, second.run
        if not (one.scores.judged and other.scores.judged):
            return "One of them has no answer that could be judged."
        if one.protocol.venue != other.protocol.venue:
            return f"Their protocols differ: {one.protocol.venue.key} and {other.protocol.venue.key}."
        if one.reach != other.reach:
            return f"Their reach differs: {one.reach:g} m and {other.reach:g} m."
        if one.is_doubted or other.is_doubted:
            return "The passes of one of them are in doubt."
        if self.sealed and (one.is_partial or other.is_partial):
            return "A partial run is not compared while the edition is sealed."
        return "" if self.size else "The partial runs have no level in common."


def task_by_task(rows: list[Row]) -> list[tuple[Comparison, list[Contender | None]]]:
    """A comparison for each task that some row entered. A row keeps its letter, and is None where absent."""
    letters = [contender.letter for contender in lettered(row.present[0] for row in rows)]
    tasks = []
    for place, level_set in enumerate(rows[0].level_sets):
        runs = [row.runs[place] for row in rows]
        cells = [Contender(letter, run) if run else None for letter, run in zip(letters, runs, strict=True)]
        if any(cells):
            tasks.append((Comparison(level_set, [cell for cell in cells if cell]), cells))
    return tasks
