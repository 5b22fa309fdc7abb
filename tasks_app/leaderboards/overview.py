"""An edition's ranking by the groups of levels in its benchmark's own paper."""

from scoring.registry import PUBLISHED
from scoring.stats import runs
from scoring.stats.headline import group_levels
from scoring.stats.scores import Mask
from tasks_app.catalog.models import LevelSet
from tasks_app.leaderboards.ranking import Row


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


def group_cells(row: Row, groups: dict[str, Mask]) -> list[runs.GroupCell]:
    return runs.group_cells(row.runs, [each.counted_mask for each in row.level_sets], list(groups.values()))
