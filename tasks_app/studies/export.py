"""A study's two exports. They share no column, no clock time and no order, so they cannot be joined."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F

from tasks_app.play.assignment import stratum_facet
from tasks_app.play.models import Attempt
from tasks_app.studies.models import Study


class Row(NamedTuple):
    participant: str
    order: int
    edition: str
    version: int
    task: str
    level: str
    stratum: str
    ending: str
    exclusion: str
    counted: bool
    passed: bool
    status: str
    score: float
    seconds: float | None
    delayed: bool
    reported_delay_seconds: float
    rules_version: int | None
    answer: object


def result_rows(study: Study) -> Iterator[Row]:
    """Every attempt, also those that do not count, by pseudonym and then in the order of play."""
    Attempt.objects.close_overdue()
    level_sets = {level_set.pk: level_set for level_set in study.level_sets}
    attempts = (
        study.attempts.annotate(pseudonym=F("player__participant__pseudonym"))
        .select_related("level")
        .defer("log", "level__record")
        .order_by("pseudonym", "started_at")
    )
    for pseudonym, theirs in groupby(attempts, attrgetter("pseudonym")):
        for order, attempt in enumerate(theirs, 1):
            level_set = level_sets[attempt.level_set_id]
            exclusion = attempt.mode if attempt.is_warm_up else attempt.left_out_for
            yield Row(
                participant=pseudonym,
                order=order,
                edition=level_set.edition.slug,
                version=level_set.last_version,
                task=level_set.task_name,
                level=attempt.level.slug,
                stratum=attempt.level.facets.get(stratum_facet(level_set.task), ""),
                ending=attempt.ending,
                exclusion=exclusion,
                counted=attempt.is_finished and not exclusion,
                passed=attempt.passed,
                status=attempt.status,
                score=attempt.score,
                seconds=None if attempt.duration is None else round(attempt.duration.total_seconds(), 1),
                delayed=bool(attempt.delay),
                reported_delay_seconds=round(attempt.delay.total_seconds(), 1),
                rules_version=attempt.rules_version,
                answer=attempt.answer,
            )


def ids_to_pay(study: Study) -> list[str]:
    """Only those who finished, and nothing about them: a count or a time would match them to results."""
    Attempt.objects.close_overdue()
    return sorted(study.participants.finished().values_list("external_id", flat=True))
