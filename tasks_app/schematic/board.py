"""A task's schematic board: models' first episodes beside people's baseline, on the levels that count."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

import numpy as np
from django.db.models import Avg
from django.http import Http404, HttpRequest

from scoring import Status
from scoring.stats.intervals import RankRange
from scoring.stats.scores import FULL_COVERAGE, Scores, rank_ranges
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.catalog.selectors import find_level_set
from tasks_app.play.assignment import baseline_levels
from tasks_app.play.attempts import volunteer_attempts
from tasks_app.play.baseline import HumanBaseline, summarise
from tasks_app.play.models import Attempt
from tasks_app.play.progress import PASSED
from tasks_app.schematic.models import Entry
from tasks_app.submissions.models.submissions import PUBLIC


@dataclass(frozen=True, slots=True)
class Row:
    entry: Entry
    scores: Scores
    withheld: bool
    """On a sealed edition, a rate that moved with each episode would tell its verdict."""
    rank: RankRange | None = None
    on_human_levels: float | None = None


class Board:
    def __init__(self, level_set: LevelSet) -> None:
        self.level_set = level_set
        self.levels = list(baseline_levels(level_set).values_list("pk", flat=True))
        self._people = volunteer_attempts(level_set).filter(level__for_baseline=True)

    @cached_property
    def human(self) -> HumanBaseline:
        return summarise(self._people)

    @cached_property
    def human_efficiency(self) -> float | None:
        passes = self._people.filter(PASSED, exclusion="")
        mean: float | None = passes.aggregate(mean=Avg("efficiency"))["mean"]
        return mean

    @cached_property
    def rows(self) -> list[Row]:
        """The public entries: those that are ranked, best first, and then the partial ones."""
        played = Entry.objects.filter(PUBLIC, player__in=self.level_set.attempts.values("player"))
        rows = self.rows_of(list(played.select_related("owner").order_by("created_at")))
        ranked = sorted(filter(_is_ranked, rows), key=lambda row: -row.scores.passed)
        partial = [row for row in rows if row.scores.answered and not _is_ranked(row)]
        ranks = rank_ranges([row.scores for row in ranked])
        return [
            *(
                replace(row, rank=rank, on_human_levels=self._on_human_levels(row.scores))
                for row, rank in zip(ranked, ranks, strict=True)
            ),
            *sorted(partial, key=lambda row: -row.scores.answered),
        ]

    def rows_of(self, entries: Sequence[Entry]) -> list[Row]:
        places = {level: place for place, level in enumerate(self.levels)}
        scores: dict[UUID, Scores] = defaultdict(lambda: Scores.unanswered(len(places)))
        ended = Attempt.objects.filter(
            player__entry__in=entries, level__in=self.levels, finished_at__isnull=False
        )
        for one in ended.values_list("player", "level", "status", "score", "efficiency", named=True):
            own, place = scores[one.player], places[one.level]
            own.passes[place] = one.status == Status.PASSED
            own.scores[place], own.efficiencies[place] = one.score, one.efficiency or 0
        sealed = self.level_set.edition.sealed
        return [
            Row(entry, own.blinded() if sealed else own, sealed and own.coverage < 1)
            for entry in entries
            for own in [scores[entry.player_id]]
        ]

    def _on_human_levels(self, scores: Scores) -> float | None:
        if not (figures := self.human.figures):
            return None
        return float(np.nan_to_num(scores.passes) @ [figures.level_weights.get(pk, 0) for pk in self.levels])


def find_board(request: HttpRequest, edition: str, task: str) -> tuple[EditionVersion, Board]:
    version, level_set = find_level_set(request, edition, task)
    if not (level_set.task.play and level_set.task.play.open_to_models):
        raise Http404(f"{level_set.task.title} has no schematic board.")
    return version, Board(level_set)


def _is_ranked(row: Row) -> bool:
    return row.scores.coverage >= FULL_COVERAGE and not row.withheld
