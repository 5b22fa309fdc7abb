"""The endpoints that the operator has named, and the runs that the site makes on them. No row holds a key."""

from datetime import timedelta
from functools import cached_property
from typing import Self
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from scoring.core.episode import Shown
from spatial_arena.settings import Settings
from tasks_app.common.fields import ExactJSONField
from tasks_app.submissions.models import Submission

MAX_CONCURRENCY = 64


class Server(models.Model):
    """An OpenAI-compatible endpoint. Only a command at the operator's shell adds one."""

    address = models.CharField(max_length=500)
    key_env = models.CharField(
        max_length=100,
        blank=True,
        help_text="The workers' variable that holds its key, if not the usual one.",
    )

    class Meta:
        ordering = ["address", "key_env"]
        constraints = [models.UniqueConstraint(fields=["address", "key_env"], name="one_row_per_server")]

    def __str__(self) -> str:
        return f"{self.address} (key in {self.key_env})" if self.key_env else self.address

    @property
    def host(self) -> str:
        return urlsplit(self.address).netloc


class Phase(models.TextChoices):
    ASKING = "asking"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class EvaluationQuerySet(models.QuerySet["Evaluation"]):
    def unclaimed(self) -> Self:
        """Those that wait for a worker, or whose worker has gone silent."""
        return self.filter(Q(lease_until=None) | Q(lease_until__lt=Now()), phase=Phase.ASKING)

    def neglected(self) -> Self:
        return self.unclaimed().filter(asked_at__lt=Now() - timedelta(seconds=30))


class Evaluation(models.Model):
    """The job of putting levels to a model. What it has done is in its entry's predictions and turns."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="evaluation")
    server = models.ForeignKey(
        Server, models.SET_NULL, null=True, related_name="evaluations", help_text="None once it is removed."
    )
    chosen = ExactJSONField(help_text="Settings.chosen().")
    levels = models.JSONField(help_text="The keys of its levels, in the order in which they are asked.")
    repeats = models.PositiveIntegerField(default=1)

    concurrency = models.PositiveIntegerField(default=4)
    retries = models.PositiveIntegerField(default=6)
    timeout = models.PositiveIntegerField(default=600)
    checks_context = models.BooleanField(default=True)
    max_total_tokens = models.PositiveBigIntegerField(null=True)

    phase = models.CharField(max_length=10, choices=Phase, default=Phase.ASKING)
    note = models.TextField(
        blank=True, help_text="Why it stopped. For staff alone: it may name the endpoint."
    )
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)

    asked_at = models.DateTimeField(db_default=Now(), help_text="When it was started, or last continued.")
    attempt = models.PositiveIntegerField(default=0, help_text="Rises with each claim, which ends the last.")
    lease_until = models.DateTimeField(null=True)
    idle_claims = models.PositiveIntegerField(
        default=0, help_text="The claims since a reply was last stored."
    )

    objects = EvaluationQuerySet.as_manager()

    class Meta:
        ordering = ["-submission__created_at"]

    def __str__(self) -> str:
        return f"Hosted run {self.pk}"

    @cached_property
    def settings(self) -> Settings:
        return Settings(**{**self.chosen, "shown": Shown(self.chosen["shown"])})

    @property
    def spent(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def is_at_cap(self) -> bool:
        return self.max_total_tokens is not None and self.spent >= self.max_total_tokens
