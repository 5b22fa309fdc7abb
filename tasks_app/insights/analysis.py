"""What the public entries of one board, taken together, say about its levels."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from tasks_app.catalog.models import Level, LevelSet
from tasks_app.insights.entries import table_key
from tasks_app.insights.grid import ranked_levels
from tasks_app.leaderboards.boards import published_runs
from tasks_app.leaderboards.tables import TableKey
from tasks_app.submissions.models import Run


@dataclass(frozen=True, slots=True)
class Hardness:
    level: Level
    solvers: int
    mean_score: float


def fields_of(level_set: LevelSet) -> dict[TableKey, list[Run]]:
    """The ranked runs of each of a board's tables, best first. Baselines stand in until models come."""
    tables = defaultdict(list)
    for run in sorted(published_runs(level_set), key=lambda run: (-run.scores.passed, run.pk)):
        if run.is_ranked:
            tables[table_key(run)].append(run)
    return {
        key: [run for run in tables[key] if not run.submission.is_baseline] or tables[key]
        for key in sorted(tables)
    }


def hardest_first(level_set: LevelSet, runs: list[Run]) -> list[Hardness]:
    """By how few pass each level and, among equals, by how far off the answers are."""
    passes = np.nan_to_num([run.scores.passes for run in runs])
    scores = np.nan_to_num([run.scores.scores for run in runs]).mean(axis=0)
    solvers, levels = (passes > 0).sum(axis=0), ranked_levels(level_set)
    return [
        Hardness(levels[column], int(solvers[column]), float(scores[column]))
        for column in np.lexsort((scores, solvers))
    ]
