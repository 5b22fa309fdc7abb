"""All that was sent under one model name, on every task and edition."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, F, Max, Min, QuerySet, Value
from django.db.models.functions import Lower

import scoring
from scoring.predictions import ReplyState
from tasks_app.accounts.models import User
from tasks_app.catalog.models import Edition
from tasks_app.submissions.models import Run, Submission
from tasks_app.submissions.run_counts import runs_behind


@dataclass(frozen=True, slots=True)
class Listing:
    run: Run
    runs_behind: int

    @property
    def repeats(self) -> float:
        """Answers to a level, on average."""
        answers = (count for kind, count in self.run.tally.kinds.items() if kind != ReplyState.ERROR)
        return sum(answers) / max(self.run.scores.answered, 1)


def model_names(user: User | AnonymousUser) -> QuerySet[Any, Any]:
    """Names that differ only in letter case are one. A built-in baseline is no model."""
    return (
        _visible_runs(user)
        .filter(submission__owner__isnull=False)
        .values(folded=F("submission__model_key"))
        .annotate(
            name=Min("submission__model"),
            entries=Count("submission", distinct=True),
            tasks=Count("level_set__task_name", distinct=True),
            latest=Max("submission__created_at"),
        )
        .order_by("folded")
    )


def listings(user: User | AnonymousUser, name: str) -> list[Listing]:
    """By edition, then task, then the newest first."""
    runs = _visible_runs(user).filter(submission__model_key=Lower(Value(name)))
    found = sorted(runs.select_related("submission__owner", "level_set__edition"), key=_place)
    return [Listing(run, count) for run, count in runs_behind(found).items()]


def by_edition(shown: list[Listing]) -> list[tuple[Edition, list[Listing]]]:
    return [
        (edition, list(each)) for edition, each in groupby(shown, lambda each: each.run.level_set.edition)
    ]


def _visible_runs(user: User | AnonymousUser) -> QuerySet[Run]:
    return Run.objects.scored().filter(submission__in=Submission.objects.visible_to(user))


def _place(run: Run) -> tuple[str, int, int]:
    return run.level_set.edition.slug, list(scoring.TASKS).index(run.level_set.task_name), -run.pk
