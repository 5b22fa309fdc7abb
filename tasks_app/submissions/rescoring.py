"""Scoring stored replies again."""

from django.db import transaction
from django.db.models import F, Q, QuerySet

import scoring
from tasks_app.submissions import queue
from tasks_app.submissions.models import Run, State, Submission


def outdated(runs: QuerySet[Run]) -> QuerySet[Run]:
    """Those scored under other rules than today's, or with answers or claims that new scenes might settle."""
    wanted = Q(counts__kinds__has_key=scoring.Status.UNSCORABLE.value)
    wanted |= Q(counts__claims__gt=F("counts__checked_claims"))
    for task in scoring.TASKS.values():
        wanted |= Q(level_set__task_name=task.name) & ~Q(rules_version=task.rules_version)
    return runs.filter(wanted)


@transaction.atomic
def rescore(submission: Submission, runs: list[Run]) -> bool:
    """Queue the runs again. Their figures stand until the new ones are in. False if it is being scored."""
    if not Submission.objects.filter(pk=submission.pk, state=State.DONE).update(state=State.QUEUED):
        return False
    for run in runs:
        queue.schedule(run)
    return True
