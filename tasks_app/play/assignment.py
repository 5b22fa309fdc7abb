"""Choosing a player's next baseline level, so that attempts spread evenly over levels and difficulties."""

import random
from collections import Counter
from collections.abc import Set

from django.db.models import QuerySet

import scoring
from tasks_app.catalog.models import Level, LevelSet, fair_levels
from tasks_app.catalog.spoilers import level_key
from tasks_app.play.models import Attempt, Player


def baseline_levels(level_set: LevelSet) -> QuerySet[Level]:
    return level_set.levels.filter(fair_levels())


def stratum_facet(task: scoring.Task) -> str:
    """The facet that stands for difficulty: the one by which the task's board is split."""
    return next(iter(task.facets), "")


def fresh_levels(player: Player, level_set: LevelSet, levels: QuerySet[Level], seen: Set[str]) -> list[int]:
    """Those of the levels that the player has neither played nor seen, and nor have they its twin."""
    met = _met_slugs(player, level_set.task)
    return [
        pk
        for pk, slug in levels.values_list("pk", "slug")
        if slug not in met and level_key(level_set.task_name, slug) not in seen
    ]


def _met_slugs(player: Player, task: scoring.Task) -> set[str]:
    met = player.attempts.filter(level_set__task_name__in=[task.name, task.twin])
    return set(met.values_list("level__slug", flat=True))


def choose_level(
    player: Player, level_set: LevelSet, levels: QuerySet[Level], peers: QuerySet[Attempt], seen: Set[str]
) -> int | None:
    """Of the levels that are new to the player, one that `peers` have tried least.

    Ties go to the difficulty of which the player has had least, for its size, and then to chance.
    """
    task = level_set.task
    facet = stratum_facet(task)
    strata = {
        pk: (slug, facets.get(facet)) for pk, slug, facets in levels.values_list("pk", "slug", "facets")
    }
    met_slugs = _met_slugs(player, task)
    tries = Counter(peers.filter(exclusion="").values_list("level", flat=True))
    sizes = Counter(stratum for _, stratum in strata.values())
    had = Counter(stratum for slug, stratum in strata.values() if slug in met_slugs)

    def priority(pk: int) -> tuple[int, float, float]:
        stratum = strata[pk][1]
        return tries[pk], had[stratum] / sizes[stratum], random.random()

    return min(fresh_levels(player, level_set, levels, seen), key=priority, default=None)
