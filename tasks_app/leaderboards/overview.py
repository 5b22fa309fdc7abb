"""An edition's models across its tasks. A row gathers what one uploader has sent under one model name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from scoring.spatialworld.published import CATEGORIES, GROUP_SIZES, PHYSICAL, PUBLISHED, SOURCE
from scoring.stats.scores import FULL_COVERAGE, Scores
from scoring.stats.tally import Caveat
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.leaderboards.boards import published_runs
from tasks_app.leaderboards.tables import place_of_table
from tasks_app.submissions.models import Run, Submission
from tasks_app.submissions.protocols import REPLAYED, SCHEMATIC, TURN_BY_TURN, Protocol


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

    @property
    def verified(self) -> bool:
        """One sound upload cannot vouch for the others."""
        return all(run.submission.verified for run in self.present)

    @property
    def caveats(self) -> list[Caveat]:
        """One of each kind that its runs have."""
        return list({caveat.label: caveat for run in self.present for caveat in run.caveats}.values())

    @property
    def protocol(self) -> Protocol:
        """A row is only as sound as its weakest run. A game that we ran is as exact as a puzzle."""
        venue = max(run.protocol.venue for run in self.present)
        reach = max(run.protocol.reach for run in self.present)
        return Protocol(REPLAYED if venue == TURN_BY_TURN else venue, reach)

    @property
    def place(self) -> tuple[float, ...]:
        """Sorts rows: those ranked on every task, then on all that they entered, then the partial ones."""
        ranked = [run.scores.passed for run in self.present if run.is_ranked]
        return (
            self.mean_rate is None,
            -(self.mean_rate or 0),
            len(ranked) < len(self.present),
            not ranked,
            -sum(ranked),
            -self.pooled.passed,
        )

    @cached_property
    def mean_rate(self) -> float | None:
        """The mean of the tasks' pass rates, for a row that is ranked on every task."""
        ranked = [run.scores.pass_rate for run in self.present if run.is_ranked]
        return fmean(ranked) if len(ranked) == len(self.runs) else None

    @cached_property
    def pooled(self) -> Scores:
        """Every ranked level of the edition, in one vector. A doubted run adds nothing to it."""
        return Scores.joined(
            [
                run.scores if run and not run.is_doubted else Scores.unanswered(level_set.ranked_count)
                for run, level_set in zip(self.runs, self.level_sets, strict=True)
            ]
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
    def tables(self) -> list[tuple[Protocol, list[Row]]]:
        tables = defaultdict(list)
        for row in sorted(self._rows(), key=lambda row: row.place):
            tables[row.protocol].append(row)
        return sorted(
            tables.items(),
            key=lambda table: place_of_table(table[0], (run for row in table[1] for run in row.present)),
        )

    @cached_property
    def categories(self) -> dict[str, np.ndarray]:
        """The SpatialWorld paper's groups of levels, then all together. Empty if the levels have none."""
        if self.least_verified.edition.sealed:
            return {}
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
    def category_tables(self) -> list[tuple[Protocol, list[tuple[Row, list[CategoryCell]]]]]:
        return [
            (
                key,
                [
                    (row, self._cells(row))
                    for row in sorted(rows, key=lambda row: (not row.settled.all(), -row.pooled.passed))
                ],
            )
            for key, rows in self.tables
            if key.venue != SCHEMATIC
        ]

    def _cells(self, row: Row) -> list[CategoryCell]:
        return [
            CategoryCell(row.pooled.only(levels), row.settled[levels].mean() < FULL_COVERAGE)
            for levels in self.categories.values()
        ]

    def _rows(self) -> list[Row]:
        return gather((run for each in self.level_sets for run in published_runs(each)), self.level_sets)


def gather(runs: Iterable[Run], level_sets: list[LevelSet]) -> list[Row]:
    """A row for each uploader's model, and then a second if it has scenes both simulated and schematic."""
    models = defaultdict(list)
    for run in sorted(runs, key=lambda run: (run.is_ranked, run.played, run.pk)):
        models[run.submission.owner_id, run.submission.model_key, run.submission.reach].append(run)
    rows = []
    for own in models.values():
        scenes = {run for run in own if run.level_set.task.played_protocol == SCHEMATIC.key}
        for played in sorted({run.played for run in scenes}) or [False]:
            best = {run.level_set_id: run for run in own if run not in scenes or run.played == played}
            rows.append(Row(level_sets, [best.get(level_set.pk) for level_set in level_sets]))
    return rows


def authors_figures() -> dict[str, object]:
    """The table of SpatialWorld's paper, best first."""
    rows = [
        (row.model, [(row.tsr[group], row.se[group]) for group in GROUP_SIZES])
        for row in sorted(PUBLISHED, key=lambda row: -row.tsr[PHYSICAL])
    ]
    return {"source": SOURCE, "groups": GROUP_SIZES, "rows": rows}
