import uuid
from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse

from scoring import Status
from tasks_app.accounts.models import User
from tasks_app.catalog.models import Level, LevelSet, fair_levels
from tasks_app.common.fields import ExactJSONField
from tasks_app.submissions.models.results import STATUSES

MAX_REPORT_LENGTH = 2000


class Pool(models.TextChoices):
    """Attempts from different pools are never counted together."""

    VOLUNTEERS = "volunteers"
    STUDY = "study"


class Player(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    pool = models.CharField(max_length=10, choices=Pool, default=Pool.VOLUNTEERS)
    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    consented_at = models.DateTimeField(null=True, blank=True)
    next_url = models.CharField(
        max_length=200, blank=True, help_text="Where to post for the next level, if a study leads the way."
    )
    gets_feedback = models.BooleanField(default=True, help_text="A study may keep verdicts from its players.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.user.username if self.user else f"Player {self.pk.hex[:8]}"


class Exposure(models.Model):
    """A level, or its solution, that has been given away to a player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="exposures", db_index=False)
    level_key = models.CharField(max_length=160)
    seen_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "level_key"], name="one_exposure_per_level")]

    def __str__(self) -> str:
        return self.level_key


class Tour(models.Model):
    """One baseline attempt at each of several tasks. Once ended, its address shows others the totals."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tours")
    route = models.JSONField(help_text="The primary keys of its level sets, in the order of play.")
    started_at = models.DateTimeField(db_default=Now())
    ended = models.BooleanField(default=False)

    class Meta:
        ordering = ["-started_at"]

    def __str__(self) -> str:
        return f"Tour of {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("play:tour", args=[self.pk])


class Mode(models.TextChoices):
    PRACTICE = "practice"
    BASELINE = "baseline"
    WARM_UP = "warm_up", "Warm-up"  # played as for the baseline, but never counted


class Ending(models.TextChoices):
    OPEN = "open", "Under way"
    ANSWERED = "answered"
    GAVE_UP = "gave_up", "Gave up"
    TIMED_OUT = "timed_out", "Out of time"
    LEFT = "left"


class Exclusion(models.TextChoices):
    SEEN = "seen", "The level, its twin or an answer to it had been seen"
    TOO_FAST = "too_fast", "It came implausibly fast"
    DELAYED = "delayed", "It came late, after a delay that the site cannot confirm"
    FAULT = "fault", "A fault of the site or of the level spoiled it"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def baseline(self) -> Self:
        return self.filter(mode=Mode.BASELINE)

    def on_fair_levels(self) -> Self:
        return self.filter(fair_levels("level__"))

    def counted(self) -> Self:
        """The attempts behind a rate. Giving up is a failure; leaving is reported apart."""
        return (
            self.baseline()
            .on_fair_levels()
            .filter(exclusion="")
            .exclude(ending__in=[Ending.OPEN, Ending.LEFT])
        )

    def close_overdue(self) -> int:
        """Nobody tells us that they have left, so an attempt is left once its deadline has passed."""
        return self.filter(ending=Ending.OPEN, deadline__lt=Now()).update(ending=Ending.LEFT)


class Attempt(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    level = models.ForeignKey(Level, models.PROTECT, related_name="attempts")
    level_set = models.ForeignKey(LevelSet, models.PROTECT, related_name="attempts")
    mode = models.CharField(max_length=10, choices=Mode)
    tour = models.ForeignKey(Tour, models.SET_NULL, null=True, related_name="attempts")

    started_at = models.DateTimeField(db_default=Now())
    deadline = models.DateTimeField(null=True)
    time_limit = models.DurationField(null=True, help_text="Set by a study. A later answer is out of time.")
    finished_at = models.DateTimeField(null=True)
    delay = models.DurationField(
        default=timedelta, help_text="How long the browser says that the answer was held up."
    )
    ending = models.CharField(max_length=10, choices=Ending, default=Ending.OPEN)
    exclusion = models.CharField(max_length=10, choices=Exclusion, blank=True)

    log = ExactJSONField(default=list, help_text="The steps so far, in a task that the server runs.")
    answer = ExactJSONField(null=True)
    status = models.CharField(max_length=20, choices=STATUSES, blank=True)
    score = models.FloatField(default=0)
    efficiency = models.FloatField(null=True, help_text="Golden steps over steps taken, for a pass.")
    reason = models.TextField(blank=True)
    rules_version = models.PositiveIntegerField(null=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        ordering = ["-started_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "level_set"],
                condition=Q(mode="baseline", ending="open") & Q(deadline__isnull=False),
                name="one_timed_attempt_at_a_time",
            ),
            models.UniqueConstraint(
                fields=["player", "level"], condition=Q(mode="baseline", exclusion=""), name="one_try_counts"
            ),
        ]
        indexes = [models.Index(fields=["deadline"], condition=Q(ending="open"), name="open_attempts")]

    def __str__(self) -> str:
        return f"{self.player} on {self.level}"

    def get_absolute_url(self) -> str:
        return reverse("play:attempt", args=[self.pk])

    @property
    def passed(self) -> bool:
        return self.ending == Ending.ANSWERED and self.status == Status.PASSED

    @property
    def is_warm_up(self) -> bool:
        return self.mode == Mode.WARM_UP

    @property
    def left_out_for(self) -> str:
        """Its `Exclusion`, counting that its level may have been found faulty since."""
        return self.exclusion or ("" if self.level.is_fair else Exclusion.FAULT)

    @property
    def why_left_out(self) -> str:
        return Exclusion(self.left_out_for).label

    @property
    def gets_feedback(self) -> bool:
        """Whether its player sees the verdict. A warm-up would teach little without."""
        return self.player.gets_feedback or (self.is_warm_up and not self.level_set.edition.sealed)

    @property
    def is_finished(self) -> bool:
        """One that was left is not, until its player comes back to answer or give up."""
        return self.finished_at is not None

    @property
    def duration(self) -> timedelta | None:
        return self.finished_at - self.started_at if self.finished_at else None


class FaultReport(models.Model):
    level = models.ForeignKey(Level, models.CASCADE, related_name="reports")
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    text = models.TextField("What is wrong?", max_length=MAX_REPORT_LENGTH)
    dealt_with = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Report on {self.level}"
