"""What the public entries of one board, taken together, say about its levels."""

from dataclasses import dataclass

import numpy as np

from scoring.stats.protocols import Protocol
from tasks_app.catalog.models import Level, LevelSet
from tasks_app.insights.grid import ranked_levels
from tasks_app.leaderboards.boards import published_runs
from tasks_app.leaderboards.tables import in_tables
from tasks_app.submissions.models import Run


@dataclass(frozen=True, slots=True)
class Hardness:
    level: Level
    solvers: int
    mean_score: float


def fields_of(level_set: LevelSet) -> dict[Protocol, list[Run]]:
    """The ranked runs of each of a board's tables, best first. Baselines stand in until models come."""
    ranked = in_tables(run for run in published_runs(level_set) if run.is_ranked)
    return {key: [run for run in runs if not run.submission.is_baseline] or runs for key, runs in ranked}


def hardest_first(level_set: LevelSet, runs: list[Run]) -> list[Hardness]:
    """By how few pass each level and, among equals, by how far off the answers are."""
    passes = np.nan_to_num([run.scores.passes for run in runs])
    scores = np.nan_to_num([run.scores.scores for run in runs]).mean(axis=0)
    solvers, levels = (passes > 0).sum(axis=0), ranked_levels(level_set)
    return [
        Hardness(levels[column], int(solvers[column]), float(scores[column]))
        for column in np.lexsort((scores, solvers))
        if runs[0].scores.counted[column]
    ]
