"""The tour: one baseline attempt at each exact task, and then the models' answers to those very levels."""

import random
from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from scoring import Status
from scoring.core.benchmarks import PRACTICE
from scoring.core.task import Metric
from scoring.core.verdict import ReplyState
from tasks_app.catalog.models import Level, LevelSet, fair_levels
from tasks_app.catalog.selectors import current_versions
from tasks_app.play import attempts
from tasks_app.play.assignment import baseline_levels, has_fresh_level
from tasks_app.play.models import Attempt, Ending, Player, Tour
from tasks_app.submissions.models import Result, Run, Submission
from tasks_app.submissions.selectors import current_results


def toured_level_sets() -> list[LevelSet]:
    """Each exact task that people can play: from its benchmark if loaded, or else from practice."""
    has_levels = Exists(Level.objects.filter(fair_levels(), level_set=OuterRef("pk")))
    stocked = set(LevelSet.objects.filter(has_levels).values_list("pk", flat=True))
    chosen: dict[str, LevelSet] = {}
    for version in current_versions():  # the benchmarks come first
        for each in version.tasks:
            is_standing = version.edition.slug in (each.task.benchmark.slug, PRACTICE.slug)
            if is_standing and each.task.is_exact and each.is_playable and each.pk in stocked:
                chosen.setdefault(each.task_name, each)
    return list(chosen.values())


@transaction.atomic
def begin(player: Player) -> Tour:
    """The player's unfinished tour, or else a new one. Its order is random, so fatigue falls on all tasks."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    route = [level_set.pk for level_set in toured_level_sets()]
    random.shuffle(route)
    return player.tours.filter(ended=False).first() or player.tours.create(route=route)


class Stop(NamedTuple):
    level_set: LevelSet
    attempt: Attempt | None
    """None until it has ended. A level that was left does not end a stop: the player gets another."""


def stops_of(tour: Tour) -> list[Stop]:
    level_sets = LevelSet.objects.select_related("edition").in_bulk(tour.route)
    ended = {}
    for attempt in tour.attempts.exclude(ending__in=[Ending.OPEN, Ending.LEFT]).select_related("level"):
        attempt.level_set = attempt.level.level_set = level_sets[attempt.level_set_id]
        ended[attempt.level_set_id] = attempt
    return [Stop(level_sets[pk], ended.get(pk)) for pk in tour.route if pk in level_sets]


def next_task(tour: Tour, seen: Set[str]) -> LevelSet | None:
    """The first task that is still to be played. One with no level left for this player is passed over.

    When there is none, the tour is marked as ended.
    """
    tour.attempts.all().close_overdue()
    under_way = set(tour.attempts.filter(ending=Ending.OPEN).values_list("level_set", flat=True))
    for level_set, attempt in [] if tour.ended else stops_of(tour):
        if level_set.pk in under_way or (
            not attempt and has_fresh_level(tour.player, level_set, baseline_levels(level_set), seen)
        ):
            return level_set
    tour.ended = True
    tour.save(update_fields=["ended"])
    return None


@transaction.atomic
def start_stop(tour: Tour, task: str, seen: Set[str]) -> Attempt | None:
    """The attempt at the next task. None unless that is `task`, whose tutorial the player has just read."""
    Player.objects.select_for_update(no_key=True).get(pk=tour.player_id)
    level_set = next_task(tour, seen)
    if not (
        level_set
        and level_set.task_name == task
        and (attempt := attempts.start(tour.player, level_set, seen))
    ):
        return None
    attempt.tour = tour
    attempt.save(update_fields=["tour"])
    return attempt


class Mark(NamedTuple):
    """How the player or a model did on one level of a tour."""

    level_set: LevelSet
    points: float | None
    """From 0 to 1, by the task's metric. None where there is no answer."""
    result: Result | None = None
    """A model's."""

    @property
    def is_fraction(self) -> bool:
        return self.points not in (None, 0, 1)


@dataclass(frozen=True, slots=True)
class Line:
    """The player's marks, or those of a model's entry."""

    submission: Submission | None
    marks: list[Mark]

    @property
    def points(self) -> float:
        return round(sum(mark.points or 0 for mark in self.marks), 1)

    @property
    def answered(self) -> int:
        return sum(mark.points is not None for mark in self.marks)


class Scorecard:
    """A player against the models, on the levels of their tour that count."""

    def __init__(self, tour: Tour) -> None:
        ended = [stop.attempt for stop in stops_of(tour) if stop.attempt]
        self.attempts = [attempt for attempt in ended if not attempt.left_out_for]
        self.left_out = [attempt for attempt in ended if attempt.left_out_for]
        self.you = Line(
            None,
            [
                Mark(each.level_set, _points(each.level_set, each.passed, each.score))
                for each in self.attempts
            ],
        )

    @cached_property
    def entries(self) -> list[Line]:
        """Each uploader's model, best first, by the first try of its latest ranked runs."""
        level_sets = {attempt.level_set_id: attempt.level_set for attempt in self.attempts}
        latest: dict[object, dict[int, Run]] = defaultdict(dict)
        for run in (
            Run.objects.published().filter(level_set__in=level_sets).select_related("submission__owner")
        ):
            run.level_set = level_sets[run.level_set_id]
            if run.is_ranked:
                latest[run.submission.owner_id, run.submission.model_key][run.level_set_id] = run
        runs = {run.pk: run for own in latest.values() for run in own.values()}
        results = current_results().filter(
            prediction__run__in=runs,
            prediction__level__in=[attempt.level_id for attempt in self.attempts],
            prediction__repeat=1,
        )
        marks = {}
        for result in results.exclude(prediction__state=ReplyState.ERROR).exclude(status=Status.UNSCORABLE):
            result.prediction.run = run = runs[result.prediction.run_id]
            points = _points(run.level_set, result.status == Status.PASSED, result.score)
            marks[run.pk] = Mark(run.level_set, points, result)
        lines = [
            Line(
                max(own.values(), key=lambda run: run.pk).submission,
                [
                    marks.get(own[pk].pk if pk in own else 0, Mark(each, None))
                    for pk, each in level_sets.items()
                ],
            )
            for own in latest.values()
        ]
        return sorted(
            (line for line in lines if line.answered), key=lambda line: (-line.points, -line.answered)
        )

    @property
    def models(self) -> list[Line]:
        return [line for line in self.entries if line.submission and not line.submission.is_baseline]

    @property
    def rivals(self) -> list[Line]:
        """The models that answered every one of the levels, best first."""
        return [line for line in self.models if line.answered == len(self.attempts)]

    @property
    def beaten(self) -> int:
        return sum(line.points < self.you.points for line in self.rivals)


def _points(level_set: LevelSet, passed: bool, score: float) -> float:
    return score if level_set.task.metric is Metric.MEAN_SCORE else float(passed)
