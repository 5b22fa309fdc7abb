"""A task's leaderboard, built from the score vectors of its public runs. It has a table for each protocol."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from django.http import Http404, HttpRequest

from scoring.core.task import Metric
from scoring.stats.effort import EffortColumns
from scoring.stats.intervals import RankRange, Vector
from scoring.stats.protocols import REPLAYED, VENUES, Protocol
from scoring.stats.scores import Mask, Scores, rank_ranges
from tasks_app.catalog.models import LevelSet
from tasks_app.catalog.selectors import facet_counts
from tasks_app.leaderboards.cost_chart import CostChart
from tasks_app.leaderboards.stamps import cached, stamp
from tasks_app.leaderboards.tables import in_tables
from tasks_app.play.assignment import baseline_levels
from tasks_app.play.attempts import volunteer_attempts
from tasks_app.play.baseline import HumanBaseline, summarise
from tasks_app.submissions.models import Origin, Run, Submission
from tasks_app.submissions.models.submissions import DEFAULT_REACH
from tasks_app.submissions.run_counts import runs_behind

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
    """A run as its board lists it."""

    run: Run
    rank: RankRange | None
    """None for a built-in baseline too, which is no model."""
    splits: list[Split]
    runs_behind: int
    """This run, and its uploader's runs of the same model on this task that are private or deleted."""
    on_human_levels: float | None
    """Its pass rate on the levels that people played, each weighed as in their rate."""

    @property
    def split_scores(self) -> dict[str, Scores]:
        return {split.value: self.run.scores.only(split.levels) for split in self.splits}


@dataclass(frozen=True)
class Table:
    protocol: Protocol
    ranked: list[Entry]
    unranked: list[Entry]
    splits: list[Split]
    has_people: bool
    has_scores: bool

    @cached_property
    def has_steps(self) -> bool:
        return any(entry.run.scores.step_efficiency for entry in (*self.ranked, *self.unranked))

    @cached_property
    def shows(self) -> EffortColumns:
        return EffortColumns.of([entry.run.effort for entry in (*self.ranked, *self.unranked)])

    @cached_property
    def cost_chart(self) -> CostChart | None:
        """None unless a ranked model has both a price and its tokens."""
        priced = [entry.run for entry in self.ranked if entry.rank and entry.run.cost is not None]
        return CostChart(priced) if priced else None

    @cached_property
    def beside_people(self) -> bool:
        return any(entry.on_human_levels is not None for entry in self.ranked)

    @property
    def columns_after_plot(self) -> int:
        return 2 + self.has_scores + self.has_steps + sum(self.shows) + self.beside_people + len(self.splits)


def splits_of(level_set: LevelSet, facet: str) -> list[Split]:
    facets = level_set.ranked_facets.values()
    values = np.array([level.get(facet, "") for level in facets])
    return [Split(value, values == value) for value in facet_counts(facets, facet)]


def splits_within(splits: list[Split], levels: Mask) -> list[Split]:
    return [Split(split.value, shared) for split in splits if (shared := split.levels & levels).any()]


def published_runs(level_set: LevelSet, *, hosted_only: bool = False) -> list[Run]:
    return published_runs_by_task([level_set], hosted_only=hosted_only)[level_set]


def published_runs_by_task(
    level_sets: Sequence[LevelSet], *, hosted_only: bool = False
) -> dict[LevelSet, list[Run]]:
    """Less those that have yet to answer a level that counts, unless a whole upload of theirs failed.

    An entry is loaded once, and shared by its runs.
    """
    origins = [Origin.HOSTED] if hosted_only else Origin.values
    runs = Run.objects.published().filter(level_set__in=level_sets, submission__origin__in=origins)
    entries = Submission.objects.filter(pk__in=runs.values("submission")).select_related("owner").in_bulk()
    by_pk = {level_set.pk: level_set for level_set in level_sets}
    found: dict[LevelSet, list[Run]] = {level_set: [] for level_set in level_sets}
    for run in runs:
        if entry := entries.get(run.submission_id):  # or it was published between the two queries
            run.submission, run.level_set = entry, by_pk[run.level_set_id]
            if run.scores.answered or not (run.played or run.level_set.subset):
                found[run.level_set].append(run)
    return found


def human_baseline(level_set: LevelSet) -> HumanBaseline | None:
    """None for a task on which people cannot be measured."""
    levels = baseline_levels(level_set)
    if level_set.subset:
        levels = levels.filter(slug__in=level_set.subset.ids_in(level_set))
    if not (level_set.is_playable and levels.exists()):
        return None
    return summarise(volunteer_attempts(level_set).filter(level__in=levels), level_set.task.metric)


class Board:
    """Nothing is computed until it is asked for, so that a cached page costs a few small queries."""

    def __init__(
        self,
        level_set: LevelSet,
        facet: str | None = None,
        *,
        venue: str = "",
        verified_only: bool = False,
        hosted_only: bool = False,
    ) -> None:
        """With a `venue`, it has only the tables of the protocols with that key."""
        self.level_set, self.venue, self.verified_only = level_set, venue, verified_only
        self.hosted_only = hosted_only
        facets = level_set.task.facets
        self.facet = facet if facet and facet in facets else next(iter(facets), "")
        self.facet_label = facets.get(self.facet, "")

    def cached(self, name: str, build: Callable[[], T]) -> T:
        filters = self.facet, self.venue, self.verified_only, self.hosted_only
        return cached([name, filters, stamp([self.level_set])], build)

    @cached_property
    def human(self) -> HumanBaseline | None:
        return human_baseline(self.level_set)

    @cached_property
    def peoples_protocol(self) -> Protocol | None:
        """That of the runs which faced what people face. None where people get a view that no run does."""
        task = self.level_set.task
        if not (self.human and task.play and (task.played_protocol or task.play.comparable)):
            return None
        return Protocol(VENUES.get(task.played_protocol, REPLAYED), DEFAULT_REACH if task.uses_reach else 0)

    @cached_property
    def _human_weights(self) -> Vector | None:
        if not (self.human and self.human.figures):
            return None
        ranked = self.level_set.levels.filter(unranked_reason="").values_list("pk", flat=True)
        return np.array([self.human.figures.level_weights.get(pk, 0.0) for pk in ranked])

    @cached_property
    def splits(self) -> list[Split]:
        return [] if self.level_set.edition.sealed else splits_of(self.level_set, self.facet)

    @cached_property
    def _runs(self) -> list[Run]:
        return published_runs(self.level_set, hosted_only=self.hosted_only)

    @cached_property
    def _runs_behind(self) -> dict[Run, int]:
        return runs_behind(self._runs)

    @cached_property
    def tables(self) -> list[Table]:
        """People's table is there even before any run is."""
        tables = dict(
            in_tables(run for run in self._runs if run.submission.verified or not self.verified_only)
        )
        if self.peoples_protocol:
            tables.setdefault(self.peoples_protocol, [])
        return [self._table(key, runs) for key, runs in tables.items() if self.venue in ("", key.venue.key)]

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

    def _table(self, protocol: Protocol, runs: list[Run]) -> Table:
        has_people = protocol == self.peoples_protocol
        weights = self._human_weights if has_people else None
        splits = splits_within(self.splits, runs[0].scores.counted) if runs else []

        def entry(run: Run, rank: RankRange | None = None) -> Entry:
            return Entry(
                run,
                rank,
                splits,
                self._runs_behind[run],
                float(np.nan_to_num(run.scores.points) @ weights)
                if run.is_ranked and weights is not None
                else None,
            )

        ranked = [run for run in runs if run.is_ranked]
        models = [run for run in ranked if not run.submission.is_baseline]
        ranks = dict(zip(models, rank_ranges([run.scores for run in models]), strict=True))
        return Table(
            protocol,
            [entry(run, ranks.get(run)) for run in ranked],
            [entry(run) for run in runs if not run.is_ranked],
            splits,
            has_people,
            has_scores=not self.level_set.edition.sealed and self.level_set.task.metric is Metric.PASS_RATE,
        )


def is_set(request: HttpRequest, flag: str) -> bool:
    return request.GET.get(flag) in ("1", "true")


def requested_board(request: HttpRequest, level_set: LevelSet, protocol: str = "") -> Board:
    if protocol not in ("", level_set.task.played_protocol):
        raise Http404(f"{level_set.task.title} has no {protocol} table.")
    filters = {"verified_only": is_set(request, "verified"), "hosted_only": is_set(request, "hosted")}
    return Board(level_set, request.GET.get("by"), venue=protocol, **filters)
