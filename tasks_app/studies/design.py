"""Planning a study: which levels it holds, and what it can hope to measure."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random

from scoring.stats.human import TYPICAL_SHARE, expected_margin
from tasks_app.catalog.models import LevelSet
from tasks_app.catalog.selectors import facet_counts
from tasks_app.play.assignment import baseline_levels, stratum_facet
from tasks_app.play.baseline import MIN_ATTEMPTS, MIN_PEOPLE, is_enough


def draw_levels(level_set: LevelSet, count: int, seed: int) -> list[int]:
    """A random subset in which each difficulty has the share that it has in the whole task."""
    facet, random = stratum_facet(level_set.task), Random(seed)
    strata = defaultdict(list)
    for pk, facets in baseline_levels(level_set).values_list("pk", "facets"):
        strata[facets.get(facet)].append(pk)
    # Each stratum's levels are spaced evenly from 0 to 1, so any first few are in proportion.
    turns: dict[int, tuple[float, float]] = {}
    for levels in strata.values():
        random.shuffle(levels)
        turns |= {pk: ((place + 0.5) / len(levels), random.random()) for place, pk in enumerate(levels)}
    return sorted(turns, key=turns.__getitem__)[:count]


@dataclass(frozen=True, slots=True)
class Plan:
    level_set: LevelSet
    levels: list[int]
    people: int
    levels_each: int
    seconds_each: int

    typical_share = TYPICAL_SHARE
    min_people = MIN_PEOPLE
    min_attempts = MIN_ATTEMPTS

    @property
    def attempts(self) -> int:
        return self.people * self.levels_each

    @property
    def tries_per_level(self) -> float:
        return self.attempts / len(self.levels)

    @property
    def longest_seconds(self) -> int:
        return self.levels_each * self.seconds_each

    @property
    def margin_points(self) -> float | None:
        """None if the study is too small to be given a rate."""
        if not is_enough(self.people, self.attempts):
            return None
        return 100 * expected_margin(self.people, len(self.levels), self.levels_each)

    @property
    def stratum_label(self) -> str:
        task = self.level_set.task
        return task.facets.get(stratum_facet(task), "")

    @property
    def strata(self) -> dict[str, int]:
        facets = self.level_set.levels.filter(pk__in=self.levels).values_list("facets", flat=True)
        return facet_counts(facets, stratum_facet(self.level_set.task))
