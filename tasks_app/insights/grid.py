"""Who solves which level of a comparison. Never built for a sealed edition."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import isnan

from tasks_app.catalog.models import Level, LevelSet
from tasks_app.insights.comparison import Comparison
from tasks_app.insights.entries import Contender


def ranked_levels(level_set: LevelSet) -> list[Level]:
    """In the order of the runs' vectors."""
    return list(level_set.levels.filter(unranked_reason="").defer("record", "media"))


@dataclass(frozen=True, slots=True)
class Line:
    level: Level
    passes: list[tuple[Contender, float | None]]
    """Each entry's share of passed repeats, or None for no answer."""
    solvers: str
    """The letters of those that passed at least once."""

    def matches(self, solved: Iterable[str], missed: Iterable[str]) -> bool:
        return set(solved) <= set(self.solvers) and set(missed).isdisjoint(self.solvers)


@dataclass(frozen=True, slots=True)
class Subset:
    """The levels that some entries solve and others miss."""

    solved: str
    missed: str
    size: int


class Grid:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.letters = "".join(contender.letter for contender in comparison.contenders)

    @cached_property
    def lines(self) -> list[Line]:
        levels = ranked_levels(self.comparison.level_set)
        return [self._line(level, at) for at, level in enumerate(levels) if self.comparison.common[at]]

    def matching(self, solved: str, missed: str, facets: Mapping[str, str]) -> list[Line]:
        return [
            line
            for line in self.lines
            if line.matches(solved, missed) and facets.items() <= line.level.facets.items()
        ]

    def subset(self, solved: str, missed: str) -> Subset:
        return Subset(solved, missed, sum(line.matches(solved, missed) for line in self.lines))

    @property
    def shortcuts(self) -> list[tuple[str, Subset]]:
        return [
            ("Every level", self.subset("", "")),
            ("Solved by all", self.subset(self.letters, "")),
            *((f"Only {letter}", self.subset(letter, self._others(letter))) for letter in self.letters),
            ("Solved by none", self.subset("", self.letters)),
        ]

    @property
    def blocks(self) -> list[tuple[Subset, float, float]]:
        """The levels gathered by who solves them, each lot with its start and width as shares of all."""
        counts = Counter(line.solvers for line in self.lines)
        order = sorted(counts, key=lambda solvers: [letter not in solvers for letter in self.letters])
        widths = [counts[solvers] / len(self.lines) for solvers in order]
        subsets = [Subset(solvers, self._others(solvers), counts[solvers]) for solvers in order]
        return list(zip(subsets, accumulate(widths, initial=0.0), widths, strict=False))

    def _others(self, letters: str) -> str:
        return "".join(letter for letter in self.letters if letter not in letters)

    def _line(self, level: Level, column: int) -> Line:
        shares = [(each, float(each.run.scores.passes[column])) for each in self.comparison.contenders]
        return Line(
            level,
            [(contender, None if isnan(share) else share) for contender, share in shares],
            "".join(contender.letter for contender, share in shares if share > 0),
        )
