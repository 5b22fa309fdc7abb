import secrets
import uuid
from datetime import timedelta
from functools import cached_property
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.crypto import salted_hmac

from tasks_app.accounts.models import User
from tasks_app.catalog.models import Level, LevelSet
from tasks_app.play.assignment import baseline_levels
from tasks_app.play.models import Attempt, AttemptQuerySet, Ending, Exclusion, Mode, Player

MAX_PARTICIPANTS = 5000
MAX_ID_LENGTH = 100


def random_name() -> str:
    return secrets.token_hex(8)


class Study(models.Model):
    """A researcher's own baseline. Once it is made, only its cap and whether it is open can change."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    token = models.SlugField(unique=True, default=random_name, help_text="Names it in participants’ links.")
    owner = models.ForeignKey(User, models.CASCADE, related_name="studies")
    title = models.CharField(max_length=100, help_text="Participants see it.")

    levels = models.ManyToManyField(Level, related_name="studies")
    seed = models.PositiveIntegerField(default=1, help_text="The same seed draws the same levels.")
    levels_each = models.PositiveIntegerField(
        "levels for each participant", default=10, validators=[MinValueValidator(1)]
    )
    levels_in_all = models.PositiveIntegerField(help_text="What one participant plays, over all the tasks.")
    seconds_each = models.PositiveIntegerField(
        "seconds for each level", default=180, validators=[MinValueValidator(10), MaxValueValidator(3600)]
    )
    cap = models.PositiveIntegerField(
        "participants, at most",
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_PARTICIPANTS)],
    )
    gives_feedback = models.BooleanField("show the verdict and a solution after each level", default=False)
    warms_up = models.BooleanField("start each task with a warm-up level", default=False)

    consent_text = models.TextField(
        max_length=20_000, help_text="Plain text. Say who you are, what you keep and how to reach you."
    )
    completion_code = models.CharField(max_length=100, help_text="Shown after the last level.")
    return_url = models.URLField(
        "return address",
        max_length=500,
        blank=True,
        validators=[URLValidator(["https", "http"])],
        help_text="Optional: where those who earn the code are sent, such as Prolific’s completion URL.",
    )
    is_open = models.BooleanField(default=True, help_text="Whether new participants can join.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("studies:detail", args=[self.pk])

    @cached_property
    def level_sets(self) -> list[LevelSet]:
        """Its tasks."""
        level_sets = LevelSet.objects.filter(pk__in=self.levels.values("level_set"))
        return list(level_sets.select_related("edition").order_by("pk"))

    def levels_of(self, level_set: LevelSet) -> models.QuerySet[Level]:
        """Its levels of one task, less any that have stopped counting since it was made."""
        return baseline_levels(level_set).filter(studies=self)

    @property
    def join_url(self) -> str:
        return reverse("studies:join", args=[self.token])

    @property
    def time_limit(self) -> timedelta:
        return timedelta(seconds=self.seconds_each)

    @property
    def attempts(self) -> AttemptQuerySet:
        return Attempt.objects.filter(player__participant__study=self)


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def ended(self) -> Self:
        """Those who have no level left to play."""
        scored = Q(player__attempts__mode=Mode.BASELINE)
        ended = Count("player__attempts", filter=scored & ~Q(player__attempts__ending=Ending.OPEN))
        return self.alias(ended=ended).filter(Q(ended__gte=F("study__levels_in_all")) | Q(ran_out=True))

    def finished(self) -> Self:
        """Those who have earned the completion code: they ended, having answered a level new to them."""
        answers = Attempt.objects.baseline().filter(ending=Ending.ANSWERED).exclude(exclusion=Exclusion.SEEN)
        return self.ended().filter(Exists(answers.filter(player=OuterRef("pk"))))


class Participant(models.Model):
    """Someone who has consented. Nothing of theirs is stored before."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="participant")
    study = models.ForeignKey(Study, models.CASCADE, related_name="participants", db_index=False)
    external_id = models.CharField(max_length=MAX_ID_LENGTH, help_text="Only the payment list gives it.")
    pseudonym = models.CharField(max_length=16, default=random_name, help_text="Only the results give it.")
    task_order = models.PositiveIntegerField(default=0, help_text="Which of the balanced orders is theirs.")
    ran_out = models.BooleanField(default=False, help_text="No level that they had not seen was left.")

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "external_id"], name="one_place_per_id")]

    def __str__(self) -> str:
        return self.pseudonym

    def get_absolute_url(self) -> str:
        return reverse("studies:place", args=[self.pk])

    @property
    def key(self) -> str:
        """The secret in their private link. Their id is none: others know it, or can guess it."""
        return salted_hmac("place in a study", str(self.pk), algorithm="sha256").hexdigest()[:32]


@receiver(post_delete, sender=Participant)
def _delete_their_play(instance: Participant, **_: Any) -> None:
    """However a participant goes: by withdrawing, with the study, or with its owner's account."""
    Player.objects.filter(pk=instance.player_id).delete()


class Withdrawal(models.Model):
    """All that stays of someone who withdrew: enough to refuse their id a second go, but not to read it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="withdrawals", db_index=False)
    fingerprint = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "fingerprint"], name="one_withdrawal_per_id")]

    def __str__(self) -> str:
        return f"A withdrawal from {self.study}"
