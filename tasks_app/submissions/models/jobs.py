from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from tasks_app.submissions.models.runs import Run
from tasks_app.submissions.models.submissions import State


class Job(models.Model):
    """Scoring a stretch of a run's levels. This row is the job; a Celery message is only a hint of it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="jobs")
    first_position = models.PositiveIntegerField()
    last_position = models.PositiveIntegerField()
    size = models.PositiveIntegerField(help_text="How many predictions it scores.")

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    attempt = models.PositiveIntegerField(default=0, help_text="Counts claims, so that a stale one is known.")
    failures = models.PositiveIntegerField(default=0)
    queued_at = models.DateTimeField(db_default=Now())
    claimed_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(
        db_default=Now(),
        help_text="When the sweeper steps in: a running job's lease, a queued job's patience.",
    )

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(state__in=["queued", "running"]), name="open_jobs")
        ]

    def __str__(self) -> str:
        return f"Job {self.pk}"
