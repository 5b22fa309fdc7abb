"""Planning a study: which levels it holds, in what orders its tasks come, and what it can hope to measure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from scoring.stats.human import TYPICAL_SHARE, expected_margin
from tasks_app.catalog.models import Level, LevelSet
from tasks_app.catalog.selectors import facet_counts
from tasks_app.play.assignment import baseline_levels, stratum_facet
from tasks_app.play.baseline import MIN_ATTEMPTS, MIN_PEOPLE, is_enough
from tasks_app.studies.models import Study


class Part(NamedTuple):
    """One task of a study."""

    level_set: LevelSet
    levels: dict[int, str]
    """The ids of its levels, by primary key."""

    @property
    def stratum_label(self) -> str:
        task = self.level_set.task
        return task.facets.get(stratum_facet(task), "")

    @property
    def strata(self) -> dict[str, int]:
        facets = self.level_set.levels.filter(pk__in=self.levels).values_list("facets", flat=True)
        return facet_counts(facets, stratum_facet(self.level_set.task))


def parts_of(study: Study) -> list[Part]:
    return [Part(each, dict(study.levels_of(each).values_list("pk", "slug"))) for each in study.level_sets]


def draw_parts(level_sets: Iterable[LevelSet], count: int, seed: int) -> list[Part]:
    """Up to `count` levels of each task, none of which gives another away."""
    parts: list[Part] = []
    for level_set in level_sets:
        parts.append(Part(level_set, draw_levels(level_set, count, seed, _given_away(level_set, parts))))
    return parts


def draw_levels(level_set: LevelSet, count: int, seed: int, barred: Set[str] = frozenset()) -> dict[int, str]:
    """A random subset in which each difficulty has the share that it has in the whole task."""
    facet, random = stratum_facet(level_set.task), Random(seed)
    strata = defaultdict(list)
    for pk, slug, facets in (
        baseline_levels(level_set).exclude(slug__in=barred).values_list("pk", "slug", "facets")
    ):
        strata[facets.get(facet)].append((pk, slug))
    # Each stratum's levels are spaced evenly from 0 to 1, so any first few are in proportion.
    turns: dict[tuple[int, str], tuple[float, float]] = {}
    for levels in strata.values():
        random.shuffle(levels)
        turns |= {level: ((place + 0.5) / len(levels), random.random()) for place, level in enumerate(levels)}
    return dict(sorted(turns, key=turns.__getitem__)[:count])


def warm_up_level(level_set: LevelSet, parts: Sequence[Part]) -> Level | None:
    """The same for everyone: the task's first level that gives none of the study's away."""
    return baseline_levels(level_set).exclude(slug__in=_given_away(level_set, parts)).first()


def _given_away(level_set: LevelSet, parts: Sequence[Part]) -> set[str]:
    related = (level_set.task_name, level_set.task.twin)
    return {slug for part in parts if part.level_set.task_name in related for slug in part.levels.values()}


def balanced_orders(count: int) -> list[list[int]]:
    """A Williams design: each task stands in each place, and just after each other one, equally often."""
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(count)]
    orders = [[(task + shift) % count for task in first] for shift in range(count)]
    return [*orders, *(order[::-1] for order in orders)] if count % 2 and count > 1 else orders


@dataclass(frozen=True, slots=True)
class Plan:
    study: Study
    """Saved or not."""
    parts: list[Part]

    typical_share = TYPICAL_SHARE
    min_people = MIN_PEOPLE
    min_attempts = MIN_ATTEMPTS

    @property
    def attempts(self) -> int:
        """On each task, as are the tries and the margin."""
        return self.study.cap * self.study.levels_each

    @property
    def tries_per_level(self) -> float:
        return self.attempts / self._level_count

    @property
    def margin_points(self) -> float | None:
        """None if the study is too small to be given a rate."""
        if not is_enough(self.study.cap, self.attempts):
            return None
        return 100 * expected_margin(self.study.cap, self._level_count, self.study.levels_each)

    @property
    def longest_seconds(self) -> int:
        return len(self.parts) * self.study.levels_each * self.study.seconds_each

    @property
    def order_count(self) -> int:
        return len(balanced_orders(len(self.parts)))

    @property
    def _level_count(self) -> int:
        return max(1, *(len(part.levels) for part in self.parts))
