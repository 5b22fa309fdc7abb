"""A few runs side by side on one task's levels, every pair of them tested, and all of that as data."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import combinations
from math import isnan
from string import ascii_uppercase
from typing import Generic, TypeVar

import numpy as np

from scoring.core.values import Record
from scoring.datasets.subsets import Facets
from scoring.registry import TASKS
from scoring.reports.table import Source
from scoring.stats.comparison import Paired, unpaired_interval
from scoring.stats.effort import Effort
from scoring.stats.intervals import ALPHA, Interval, holm_adjusted
from scoring.stats.runs import ScoredRun
from scoring.stats.scores import Mask, Scores

MAX_COMPARED = 5

R = TypeVar("R", bound=ScoredRun)


@dataclass(frozen=True)
class Contender(Generic[R]):
    """A run, with the letter that stands for it in charts and narrow columns."""

    letter: str
    run: R


def lettered(runs: Iterable[R]) -> list[Contender[R]]:
    return [Contender(letter, run) for letter, run in zip(ascii_uppercase, runs, strict=False)]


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


@dataclass(frozen=True)
class Pair(Generic[R]):
    """Two entries. If they have a gap, the first is the one with the higher rate."""

    first: Contender[R]
    second: Contender[R]
    gap: Gap | None = None
    obstacle: str = ""
    """Why there is no gap."""


class Comparison(Generic[R]):
    def __init__(self, contenders: list[Contender[R]], *, sealed: bool = False) -> None:
        self.contenders, self.sealed = contenders, sealed

    @cached_property
    def partial(self) -> list[Contender[R]]:
        return [contender for contender in self.contenders if contender.run.is_partial]

    @cached_property
    def common(self) -> Mask:
        """The levels that count for every run and that every partial run tried."""
        common = np.ones_like(self.contenders[0].run.scores.counted)
        for contender in [] if self.sealed else self.contenders:
            common &= contender.run.shown.counted
        return common

    @property
    def size(self) -> int:
        return min(self.scores(contender).total for contender in self.contenders)

    @property
    def is_mixed(self) -> bool:
        return len({contender.run.protocol for contender in self.contenders}) > 1

    def scores(self, contender: Contender[R]) -> Scores:
        return contender.run.scores.only(self.common)

    def effort(self, contender: Contender[R]) -> Effort:
        return contender.run.tally.only(self.common).effort

    @cached_property
    def pairs(self) -> list[Pair[R]]:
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
    def clear_pairs(self) -> list[Pair[R]]:
        return [pair for pair in self.pairs if pair.gap and pair.gap.is_clear]

    @property
    def obstacles(self) -> list[str]:
        return sorted({pair.obstacle for pair in self.pairs if pair.obstacle})

    def _pair(self, first: Contender[R], second: Contender[R]) -> Pair[R]:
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

    def _obstacle(self, first: Contender[R], second: Contender[R]) -> str:
        one, other = first.run, second.run
        if not (one.scores.judged and other.scores.judged):
            return "One of them has no answer that could be judged."
        if one.protocol.venue != other.protocol.venue:
            return f"Their protocols differ: {one.protocol.venue.key} and {other.protocol.venue.key}."
        if one.protocol.reach != other.protocol.reach:
            return f"Their reach differs: {one.protocol.reach:g} m and {other.protocol.reach:g} m."
        if one.is_doubted or other.is_doubted:
            return "The passes of one of them are in doubt."
        if self.sealed and (one.is_partial or other.is_partial):
            return "A partial run is not compared while the edition is sealed."
        return "" if self.size else "The partial runs have no level in common."

    def as_data(self, source: Source, task: str, facets: Facets) -> Record:
        """`facets` are those of the task's ranked levels, in the order of the runs' vectors."""
        return {
            **source,
            "task": task,
            "levels_compared": self.size,
            "entries": [self._entry_data(contender) for contender in self.contenders],
            "pairs": [_pair_data(pair) for pair in self.pairs],
            "levels": None if self.sealed else list(self._levels_data(facets)),
        }

    def _entry_data(self, contender: Contender[R]) -> Record:
        run, scores, effort = contender.run, self.scores(contender), self.effort(contender)
        return {
            "letter": contender.letter,
            **{
                name: getattr(run.credit, name)
                for name in ("model", "submission", "uploader", "rules_version")
            },
            **{name: getattr(scores, name) for name in ("passed", "pass_rate", "rate", "interval")},
            "coverage": run.scores.coverage,
            "evidence": run.tally.evidence,
            "caveats": [caveat.reason for caveat in run.caveats],
            "reach": run.protocol.reach or None,
            **effort._asdict(),
            "cost": effort.cost(run.price),
        }

    def _levels_data(self, facets: Facets) -> Iterator[Record]:
        for column, (level, values) in enumerate(facets.items()):
            if self.common[column]:
                passes = {each.letter: float(each.run.scores.passes[column]) for each in self.contenders}
                passed = {letter: None if isnan(share) else share for letter, share in passes.items()}
                yield {"id": level, "facets": values, "passed": passed}


def _pair_data(pair: Pair[R]) -> Record:
    return {
        "first": pair.first.letter,
        "second": pair.second.letter,
        "gap": pair.gap and asdict(pair.gap) | {"significant": pair.gap.is_clear},
        "obstacle": pair.obstacle or None,
    }


def level_rows(comparisons: Sequence[Record]) -> Iterator[list[object]]:
    """From `Comparison.as_data` on some tasks: a heading, then each level with each entry's passes."""
    facets = dict.fromkeys(facet for each in comparisons for facet in TASKS[each["task"]].facets)
    names = dict(
        sorted((entry["letter"], entry["model"]) for each in comparisons for entry in each["entries"])
    )
    yield [
        "edition",
        "version",
        "task",
        "id",
        *facets,
        *(f"{letter}: {name}" for letter, name in names.items()),
    ]
    for each in comparisons:
        for level in each["levels"]:
            about = [each["edition"], each["version"], each["task"], level["id"]]
            yield [*about, *map(level["facets"].get, facets), *map(level["passed"].get, names)]
