"""An edition's ranking by the groups of levels in its benchmark's own paper."""

from typing import NamedTuple

import numpy as np

from scoring.registry import PUBLISHED
from scoring.stats.headline import group_levels
from scoring.stats.scores import FULL_COVERAGE, Mask, Scores
from tasks_app.catalog.models import LevelSet
from tasks_app.leaderboards.ranking import Row


class GroupCell(NamedTuple):
    scores: Scores
    is_partial: bool
    """The row is not ranked on the tasks that hold these levels, so its rate is only a floor."""


def paper_groups(level_sets: list[LevelSet]) -> dict[str, Mask]:
    """Which places of `Row.pooled` lie in each group and count. Empty if the paper has no groups."""
    edition = level_sets[0].edition if level_sets else None
    if edition is None or edition.sealed or not (published := PUBLISHED.get(edition.benchmark_slug)):
        return {}
    facets = [
        facets if each.counted is None or each.counted[place] else {}
        for each in level_sets
        for place, facets in enumerate(each.ranked_facets.values())
    ]
    return group_levels(published, facets)


def group_cells(row: Row, groups: dict[str, Mask]) -> list[GroupCell]:
    ranked = [bool(run and run.is_ranked) for run in row.runs]
    settled = np.repeat(ranked, [level_set.ranked_count for level_set in row.level_sets])
    return [
        GroupCell(row.pooled.only(levels), settled[levels].mean() < FULL_COVERAGE)
        for levels in groups.values()
    ]
