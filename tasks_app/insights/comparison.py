"""Entries of the site side by side."""

from typing import NamedTuple

from scoring.core.values import Record
from scoring.reports import comparison
from scoring.reports.comparison import lettered
from scoring.stats.effort import Effort, EffortColumns
from scoring.stats.scores import Scores
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.insights.entries import Contender, source_of
from tasks_app.leaderboards.ranking import Row
from tasks_app.submissions.models import Run

AXIS_ENDS = (0.1, 0.25, 0.5, 1.0)


class Standing(NamedTuple):
    """An entry's figures on the levels compared."""

    contender: Contender
    scores: Scores
    effort: Effort
    cost: float | None


class Comparison(comparison.Comparison[Run]):
    def __init__(self, level_set: LevelSet, contenders: list[Contender]) -> None:
        super().__init__(contenders, sealed=level_set.edition.sealed)
        self.level_set = level_set

    @property
    def standings(self) -> list[Standing]:
        efforts = [(each, self.effort(each)) for each in self.contenders]
        return [
            Standing(each, self.scores(each), effort, effort.cost(each.run.price)) for each, effort in efforts
        ]

    @property
    def shows(self) -> EffortColumns:
        return EffortColumns.of([self.effort(each) for each in self.contenders])

    @property
    def axis_end(self) -> float:
        """The gap at either end of the drawn intervals."""
        widest = max((pair.gap.interval.high for pair in self.pairs if pair.gap), default=0)
        return next(end for end in AXIS_ENDS if end >= min(widest, 1))

    def data(self, version: EditionVersion) -> Record:
        level_set = self.level_set
        return self.as_data(source_of(version, [level_set]), level_set.task_name, level_set.ranked_facets)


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
