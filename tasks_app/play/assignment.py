"""Choosing a player's next baseline level, so that attempts spread evenly over levels and difficulties."""

import random
from collections import Counter
from collections.abc import Set

from django.db.models import Count, QuerySet
from django.db.models.fields.json import KeyTextTransform

import scoring
from tasks_app.catalog.models import Level, LevelSet, fair_levels
from tasks_app.catalog.spoilers import level_key
from tasks_app.play.models import Attempt, Player


def baseline_levels(level_set: LevelSet) -> QuerySet[Level]:
    return level_set.levels.filter(fair_levels())


def stratum_facet(task: scoring.Task) -> str:
    """The facet that stands for difficulty: the one by which the task's board is split."""
    return next(iter(task.facets), "")


def has_fresh_level(player: Player, level_set: LevelSet, levels: QuerySet[Level], seen: Set[str]) -> bool:
    """Whether the player has neither played nor seen one of the levels, and nor have they its twin."""
    met = _played_slugs(player, level_set.task) | _seen_slugs(level_set.task, seen)
    return not met.issuperset(levels.values_list("slug", flat=True))


def choose_level(
    player: Player, level_set: LevelSet, levels: QuerySet[Level], peers: QuerySet[Attempt], seen: Set[str]
) -> int | None:
    """Of the levels that are new to the player, one that `peers` have tried least.

    Ties go to the difficulty of which the player has had least, for its size, and then to chance.
    """
    task = level_set.task
    rows = list(levels.order_by().values_list("pk", "slug", KeyTextTransform(stratum_facet(task), "facets")))
    played = _played_slugs(player, task)
    tries = dict(peers.filter(exclusion="").order_by().values_list("level").annotate(Count("pk")))
    sizes = Counter(stratum for _, _, stratum in rows)
    had = Counter(stratum for _, slug, stratum in rows if slug in played)
    met = played | _seen_slugs(task, seen)
    priorities = {
        pk: (tries.get(pk, 0), had[stratum] / sizes[stratum], random.random())
        for pk, slug, stratum in rows
        if slug not in met
    }
    return min(priorities, key=priorities.__getitem__, default=None)


def _played_slugs(player: Player, task: scoring.Task) -> set[str]:
    played = player.attempts.filter(level_set__task_name__in=[task.name, task.twin]).order_by()
    return set(played.values_list("level__slug", flat=True))


def _seen_slugs(task: scoring.Task, seen: Set[str]) -> set[str]:
    prefix = level_key(task.name, "")
    return {key.removeprefix(prefix) for key in seen if key.startswith(prefix)}
