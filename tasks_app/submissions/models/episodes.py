import uuid

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from scoring.core.verdict import ReplyState
from tasks_app.catalog.models import Level
from tasks_app.common.fields import ExactJSONField, ExactTextField
from tasks_app.submissions.models.results import REPLY_STATES
from tasks_app.submissions.models.runs import Run


class Episode(models.Model):
    """A model's go at a level, turn by turn. Once it has ended, its run has a prediction with its answer."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    run = models.ForeignKey(
        Run,
        models.CASCADE,
        null=True,
        related_name="episodes",
        db_index=False,
        help_text="None for practice.",
    )
    level = models.ForeignKey(Level, models.CASCADE, related_name="episodes")
    repeat = models.PositiveIntegerField(db_default=1)
    started_at = models.DateTimeField(db_default=Now())
    ended = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "level", "repeat"], name="one_episode_per_repeat")
        ]
        indexes = [models.Index(fields=["started_at"], condition=Q(run=None), name="practice_episodes")]

    def __str__(self) -> str:
        return f"Episode on {self.level}"


class Turn(models.Model):
    """One line of an episode's transcript."""

    episode = models.ForeignKey(Episode, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField(help_text="From 0.")
    action = ExactJSONField(null=True)
    reply = ExactTextField(null=True, help_text="None where the action was sent by itself.")
    reasoning = ExactTextField(null=True)
    state = models.CharField(max_length=10, choices=REPLY_STATES, default=ReplyState.COMPLETE.value)
    input_tokens = models.PositiveBigIntegerField(null=True)
    output_tokens = models.PositiveBigIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["episode", "number"], name="one_turn_per_number")]

    def __str__(self) -> str:
        return f"Turn {self.number + 1}"
