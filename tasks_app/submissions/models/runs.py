from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse

from scoring import Evidence
from scoring.stats.tally import FULL_COVERAGE, Scores
from tasks_app.accounts.models import User
from tasks_app.catalog.models import LevelSet
from tasks_app.submissions.models.submissions import Submission, is_public

EVIDENCE = [(evidence.value, evidence.value) for evidence in Evidence]
COPIES_BY_LUCK = 3
COPIED_SHARE = 0.3


class RunQuerySet(models.QuerySet["Run"]):
    def scored(self) -> Self:
        return self.filter(vector__isnull=False)

    def published(self) -> Self:
        return self.scored().filter(is_public("submission__"))


class Run(models.Model):
    """A submission's answers to one task and, once they are scored, its entry on that task's board."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="runs", db_index=False)
    level_set = models.ForeignKey(LevelSet, models.PROTECT, related_name="runs")

    rules_version = models.PositiveIntegerField(
        null=True, help_text="Of the results that the figures rest on."
    )
    vector = models.BinaryField(null=True, help_text="Scores.to_bytes(), over the ranked levels in order.")
    evidence = models.CharField(max_length=20, choices=EVIDENCE, blank=True)
    judged = models.PositiveIntegerField(
        default=0, help_text="The levels with an answer that we could judge."
    )
    kinds = models.JSONField(default=dict, help_text="How many answers ended in each way.")
    score_low = models.FloatField(default=0, help_text="The mean score's interval, with scenes as clusters.")
    score_high = models.FloatField(default=1)

    differing_claims = models.PositiveIntegerField(
        default=0, help_text="Where the file's verdict is not ours."
    )
    copied_answers = models.PositiveIntegerField(default=0, help_text="Exactly the published answer.")
    cross_checked = models.PositiveIntegerField(default=0, help_text="Claims that we replayed as well.")
    confirmed_passes = models.PositiveIntegerField(default=0)
    disputed_failures = models.PositiveIntegerField(default=0, help_text="Failures that pass in our replay.")
    output_tokens = models.PositiveBigIntegerField(default=0)

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["submission", "level_set"], name="one_run_per_task")]

    def __str__(self) -> str:
        return f"{self.submission} on {self.level_set}"

    def get_absolute_url(self) -> str:
        return reverse("submissions:run", args=[self.submission_id, self.level_set.task_name])

    @cached_property
    def scores(self) -> Scores:
        if self.vector is None:
            return Scores.unanswered(self.level_set.ranked_count)
        return Scores.from_bytes(bytes(self.vector))

    @property
    def is_ranked(self) -> bool:
        covers_enough = self.judged >= FULL_COVERAGE * self.scores.total
        return self.judged > 0 and (covers_enough or self.submission.declared_complete)

    @property
    def reach(self) -> float | None:
        return self.submission.reach if self.level_set.task.uses_reach else None

    @property
    def missing(self) -> int:
        return self.scores.total - self.scores.answered

    @property
    def replayed_rate(self) -> float:
        return (self.confirmed_passes + self.disputed_failures) / max(self.cross_checked, 1)

    @property
    def looks_copied(self) -> bool:
        """A few answers match the published ones by luck, and a solver of ours found some of those."""
        many = max(COPIES_BY_LUCK, COPIED_SHARE * self.kinds.get("passed", 0))
        return bool(not self.submission.is_baseline and self.copied_answers > many)


class RunCount(models.Model):
    """All the runs that a user has sent to a board, since publishing the best of many inflates a score."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="run_counts")
    level_set = models.ForeignKey(LevelSet, models.CASCADE, related_name="run_counts", db_index=False)
    runs = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["level_set", "owner"], name="one_count_per_board")]

    def __str__(self) -> str:
        return f"{self.owner} on {self.level_set}: {self.runs}"
