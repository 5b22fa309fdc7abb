"""An edition's models across its tasks. A row gathers what one uploader has sent under one model name."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from scoring.spatialworld.published import CATEGORIES, GROUP_SIZES, PHYSICAL, PUBLISHED, SOURCE
from scoring.stats.tally import FULL_COVERAGE, Scores
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.leaderboards.boards import published_runs
from tasks_app.leaderboards.tables import GROUPS, TableKey
from tasks_app.submissions.models import Run, Submission


@dataclass(frozen=True)
class Row:
    level_sets: list[LevelSet]
    runs: list[Run | None]
    """One for each level set: the latest ranked run, else the latest of any kind."""

    @cached_property
    def present(self) -> list[Run]:
        return [run for run in self.runs if run]

    @property
    def submission(self) -> Submission:
        return max(self.present, key=lambda run: run.pk).submission

    @cached_property
    def least_trusted(self) -> Run:
        """The row wears this run's badges, so that one sound upload cannot vouch for the others."""

        def doubts(run: Run) -> tuple[bool, bool, bool, int]:
            return run.looks_copied, bool(run.submission.suspects), not run.submission.verified, run.pk

        return max(self.present, key=doubts)

    @property
    def key(self) -> TableKey:
        """A row is only as sound as its weakest run."""
        return TableKey(
            max(GROUPS[run.evidence] for run in self.present), max(run.reach or 0 for run in self.present)
        )

    @cached_property
    def mean_rate(self) -> float | None:
        """The mean of the tasks' pass rates, for a row that is ranked on every task."""
        ranked = [run.scores.pass_rate for run in self.present if run.is_ranked]
        return fmean(ranked) if len(ranked) == len(self.runs) else None

    @cached_property
    def pooled(self) -> Scores:
        """Every ranked level of the edition, in one vector."""
        return Scores.joined(
            run.scores if run else Scores.unanswered(level_set.ranked_count)
            for run, level_set in zip(self.runs, self.level_sets, strict=True)
        )

    @cached_property
    def settled(self) -> np.ndarray:
        """Which of those levels lie in a task on which the row is ranked."""
        ranked = [bool(run and run.is_ranked) for run in self.runs]
        return np.repeat(ranked, [level_set.ranked_count for level_set in self.level_sets])


@dataclass(frozen=True, slots=True)
class CategoryCell:
    scores: Scores
    is_partial: bool


class Overview:
    def __init__(self, version: EditionVersion) -> None:
        self.level_sets = [level_set for level_set in version.tasks if level_set.ranked_count]
        self.least_verified = min(version.tasks, key=lambda level_set: level_set.verified)

    @cached_property
    def tables(self) -> list[tuple[TableKey, list[Row]]]:
        tables = defaultdict(list)
        for row in sorted(self._rows(), key=lambda row: (-(row.mean_rate or 0), -row.pooled.passed)):
            tables[row.key].append(row)
        return sorted(tables.items(), key=lambda table: table[0])

    @cached_property
    def categories(self) -> dict[str, np.ndarray]:
        """The SpatialWorld paper's groups of levels, then all together. Empty if the levels have none."""
        values = np.array(
            [
                facets.get("category", "")
                for level_set in self.level_sets
                for facets in level_set.levels.filter(unranked_reason="").values_list("facets", flat=True)
            ]
        )
        groups = {name: values == name for name in CATEGORIES if name in values}
        return {**groups, PHYSICAL: np.ones(len(values), dtype=bool)} if groups else {}

    @property
    def category_tables(self) -> list[tuple[TableKey, list[tuple[Row, list[CategoryCell]]]]]:
        return [
            (key, [(row, self._cells(row)) for row in sorted(rows, key=lambda row: -row.pooled.passed)])
            for key, rows in self.tables
        ]

    def _cells(self, row: Row) -> list[CategoryCell]:
        return [
            CategoryCell(row.pooled.only(levels), row.settled[levels].mean() < FULL_COVERAGE)
            for levels in self.categories.values()
        ]

    def _rows(self) -> list[Row]:
        models: dict[tuple[int | None, str, float], dict[int, Run]] = defaultdict(dict)
        for level_set in self.level_sets:
            for run in sorted(published_runs(level_set), key=lambda run: (run.is_ranked, run.pk)):
                submission = run.submission
                models[submission.owner_id, submission.model, submission.reach][level_set.pk] = run
        return [
            Row(self.level_sets, [runs.get(level_set.pk) for level_set in self.level_sets])
            for runs in models.values()
        ]


def authors_figures() -> dict[str, object]:
    """The table of SpatialWorld's paper, best first."""
    rows = [
        (row.model, [(row.tsr[group], row.se[group]) for group in GROUP_SIZES])
        for row in sorted(PUBLISHED, key=lambda row: -row.tsr[PHYSICAL])
    ]
    return {"source": SOURCE, "groups": GROUP_SIZES, "rows": rows}
