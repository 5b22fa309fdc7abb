"""The work that no request or message starts."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models.functions import Now

from tasks_app.accounts.models import Usage
from tasks_app.hosted import evaluations
from tasks_app.operations.models import Heartbeat, Role
from tasks_app.submissions import queue
from tasks_app.submissions.baselines import queue_missing_baselines


def sweep_jobs() -> None:
    queue.take_back_lapsed()
    if Heartbeat.objects.alive(Role.WORKER):  # With nobody to read them, reminders would fill the broker.
        queue.remind_workers()
    queue_missing_baselines()
    if Heartbeat.objects.alive(Role.ASKER):
        evaluations.remind_worker()


def clear_expired() -> None:
    Session.objects.filter(expire_date__lt=Now()).delete()
    Usage.objects.filter(ends_at__lt=Now()).delete()
    Heartbeat.objects.filter(seen_at__lt=Now() - timedelta(days=1)).delete()
