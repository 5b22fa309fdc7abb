from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse

from scoring import Evidence
from scoring.tally import FULL_COVERAGE, Scores
from tasks_app.catalog.models import LevelSet
from tasks_app.submissions.models.submissions import Submission

EVIDENCE = [(evidence.value, evidence.value) for evidence in Evidence]


class RunQuerySet(models.QuerySet["Run"]):
    def scored(self) -> Self:
        return self.filter(vector__isnull=False)

    def published(self) -> Self:
        return self.scored().filter(submission__in=Submission.objects.public())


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
