"""A task's leaderboard, built from the score vectors of its public runs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from django.http import HttpRequest

from scoring.stats.intervals import RankRange, Vector
from scoring.stats.scores import Mask, Scores, rank_ranges
from tasks_app.catalog.models import LevelSet
from tasks_app.catalog.selectors import facet_counts
from tasks_app.leaderboards.stamps import cached, entries_stamp
from tasks_app.leaderboards.tables import TableKey, in_tables
from tasks_app.play.assignment import baseline_levels
from tasks_app.play.attempts import volunteer_attempts
from tasks_app.play.baseline import HumanBaseline, attempts_stamp, summarise
from tasks_app.submissions.models import Run

AXIS_ENDS = (0.2, 0.5, 1.0)

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Split:
    """The levels that have one value of a facet."""

    value: str
    levels: Mask

    @property
    def size(self) -> int:
        return int(self.levels.sum())


@dataclass(frozen=True, slots=True)
class Entry:
    run: Run
    rank: RankRange | None
    splits: dict[str, Scores]
    runs_behind: int
    """This run, and its uploader's runs on this task that are private or deleted."""
    on_human_levels: float | None
    """Its pass rate on the levels that people played, each weighed as in their rate."""


@dataclass(frozen=True)
class Table:
    key: TableKey
    ranked: list[Entry]
    unranked: list[Entry]

    @cached_property
    def has_steps(self) -> bool:
        return any(entry.run.scores.step_efficiency for entry in (*self.ranked, *self.unranked))

    @property
    def has_scores(self) -> bool:
        return not (self.ranked or self.unranked)[0].run.scores.totals_only

    @cached_property
    def beside_people(self) -> bool:
        return any(entry.on_human_levels is not None for entry in self.ranked)

    @property
    def columns_after_plot(self) -> int:
        return (
            2
            + self.has_scores
            + self.has_steps
            + self.beside_people
            + len((self.ranked or self.unranked)[0].splits)
        )


def splits_of(level_set: LevelSet, facet: str) -> list[Split]:
    facets = list(level_set.levels.filter(unranked_reason="").values_list("facets", flat=True))
    values = np.array([level.get(facet, "") for level in facets])
    return [Split(value, values == value) for value in facet_counts(facets, facet)]


def published_runs(level_set: LevelSet) -> list[Run]:
    runs = list(Run.objects.published().filter(level_set=level_set).select_related("submission__owner"))
    for run in runs:
        run.level_set = level_set
    return runs


class Board:
    """Nothing is computed until it is asked for, so that a cached page costs a few small queries."""

    def __init__(self, level_set: LevelSet, facet: str | None = None, *, verified_only: bool = False) -> None:
        self.level_set, self.verified_only = level_set, verified_only
        facets = level_set.task.facets
        self.facet = facet if facet and facet in facets else next(iter(facets), "")
        self.facet_label = facets.get(self.facet, "")

    def cached(self, name: str, build: Callable[[], T]) -> T:
        people = attempts_stamp(volunteer_attempts(self.level_set)) if self._has_baseline else None
        return cached([name, self.facet, self.verified_only, entries_stamp([self.level_set]), people], build)

    @cached_property
    def _has_baseline(self) -> bool:
        return self.level_set.is_playable and baseline_levels(self.level_set).exists()

    @cached_property
    def human(self) -> HumanBaseline | None:
        return summarise(volunteer_attempts(self.level_set)) if self._has_baseline else None

    @property
    def pairs_with_people(self) -> bool:
        play = self.level_set.task.play
        return bool(play and play.comparable and self._has_baseline)

    @cached_property
    def _human_weights(self) -> Vector | None:
        if not (self.pairs_with_people and self.human and self.human.figures):
            return None
        ranked = self.level_set.levels.filter(unranked_reason="").values_list("pk", flat=True)
        return np.array([self.human.figures.level_weights.get(pk, 0.0) for pk in ranked])

    @cached_property
    def splits(self) -> list[Split]:
        return [] if self.level_set.edition.sealed else splits_of(self.level_set, self.facet)

    @cached_property
    def _runs(self) -> list[Run]:
        return published_runs(self.level_set)

    @cached_property
    def _unpublished(self) -> Counter[int | None]:
        """By uploader."""
        sent: Counter[int | None] = Counter(dict(self.level_set.run_counts.values_list("owner", "runs")))
        return sent - Counter(run.submission.owner_id for run in self._runs)

    @cached_property
    def tables(self) -> list[Table]:
        shown = (run for run in self._runs if run.submission.verified or not self.verified_only)
        return [self._table(key, runs) for key, runs in in_tables(shown)]

    @property
    def entries(self) -> list[tuple[Table, Entry]]:
        return [(table, entry) for table in self.tables for entry in (*table.ranked, *table.unranked)]

    @cached_property
    def axis_end(self) -> float:
        """The rate at the right of the drawn intervals, so that low rates are not squeezed to dots."""
        highs = [entry.run.scores.interval.high for table in self.tables for entry in table.ranked]
        if self.human and self.human.figures:
            highs.append(self.human.figures.interval.high)
        return next(end for end in AXIS_ENDS if end >= min(max(highs, default=1), 1))

    def _table(self, key: TableKey, runs: list[Run]) -> Table:
        ranked = [run for run in runs if run.is_ranked]
        ranks = rank_ranges([run.scores for run in ranked])
        return Table(
            key,
            [self._entry(run, rank) for run, rank in zip(ranked, ranks, strict=True)],
            [self._entry(run, None) for run in runs if not run.is_ranked],
        )

    def _entry(self, run: Run, rank: RankRange | None) -> Entry:
        weights = self._human_weights
        return Entry(
            run,
            rank,
            {split.value: run.scores.only(split.levels) for split in self.splits},
            1 + self._unpublished[run.submission.owner_id],
            float(np.nan_to_num(run.scores.passes) @ weights) if rank and weights is not None else None,
        )


def requested_board(request: HttpRequest, level_set: LevelSet) -> Board:
    return Board(level_set, request.GET.get("by"), verified_only=request.GET.get("verified") in ("1", "true"))
