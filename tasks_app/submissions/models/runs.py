from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse

from scoring.stats.scores import Scores
from scoring.stats.tally import Caveat, Tally
from tasks_app.accounts.models import User
from tasks_app.catalog.models import LevelSet
from tasks_app.submissions.models.submissions import Origin, Submission, is_public
from tasks_app.submissions.protocols import SCHEMATIC, Protocol, venue_of


class RunQuerySet(models.QuerySet["Run"]):
    def scored(self) -> Self:
        return self.filter(counts__isnull=False)

    def published(self) -> Self:
        return self.scored().filter(is_public("submission__"))


class Run(models.Model):
    """A submission's answers to one task and, once they are scored, its entry on that task's board."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="runs", db_index=False)
    level_set = models.ForeignKey(LevelSet, models.PROTECT, related_name="runs")
    played = models.BooleanField(default=False, help_text="Step by step, on our own pictures.")

    rules_version = models.PositiveIntegerField(
        null=True, help_text="Of the results that the figures rest on."
    )
    vector = models.BinaryField(null=True, help_text="Scores.to_bytes(), over the ranked levels in order.")
    counts = models.JSONField(null=True, help_text="Tally.counts(). Empty it to have both worked out again.")
    output_tokens = models.PositiveBigIntegerField(default=0)

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["submission", "level_set"], name="one_run_per_task")]

    def __str__(self) -> str:
        return f"{self.submission} on {self.level_set}"

    def get_absolute_url(self) -> str:
        return reverse("submissions:run", args=[self.submission.address, self.level_set.task_name])

    @cached_property
    def tally(self) -> Tally:
        """Every page and export reads a run's figures through this, so none can show a sealed edition's."""
        assert self.vector is not None, "only a scored run has figures"
        tally = Tally(scores=Scores.from_bytes(bytes(self.vector), self.level_set.task.metric), **self.counts)
        if self.level_set.counted is not None:
            tally = tally.only(self.level_set.counted)
        if self.protocol.venue == SCHEMATIC:
            tally = tally.only(self.level_set.fair_to_play)
        if not self.level_set.edition.sealed:
            return tally
        # A total that moved with each episode would tell its verdict.
        return tally.blinded(withheld=self.submission.origin == Origin.API and tally.scores.coverage < 1)

    @property
    def is_withheld(self) -> bool:
        return self.scores.totals_only and self.scores.judged < self.scores.answered

    @cached_property
    def protocol(self) -> Protocol:
        evidence = (self.counts or {}).get("evidence", "")
        return Protocol(venue_of(self.level_set.task, evidence, played=self.played), self.reach or 0)

    @property
    def scores(self) -> Scores:
        return self.tally.scores

    @cached_property
    def caveats(self) -> list[Caveat]:
        """The tally's, as the owner's word and the staff's have changed them."""
        submission, kept = self.submission, []
        for caveat in self.tally.caveats():
            if caveat.key == "partial":
                if self.is_withheld:
                    caveat = caveat._replace(reason="Its figures stay sealed until it has ended every level.")
                elif submission.declared_complete and self.scores.judged:
                    reason = f"{caveat.reason} Its owner declares it complete, so the rest count as failed."
                    caveat = Caveat("declared", "declared complete", reason)
            elif caveat.unranks and submission.is_baseline:
                continue  # our solvers found some of the published answers
            elif caveat.unranks and submission.cleared:
                caveat = caveat._replace(reason=f"{caveat.reason} Staff have cleared it.", unranks=False)
            kept.append(caveat)
        return kept

    @property
    def unranked_for(self) -> Caveat | None:
        return next((caveat for caveat in self.caveats if caveat.unranks), None)

    @property
    def is_ranked(self) -> bool:
        return self.unranked_for is None

    @property
    def is_partial(self) -> bool:
        return any(caveat.key == "partial" for caveat in self.caveats)

    @property
    def is_doubted(self) -> bool:
        """Whether its passes may not be the model's, so that they count towards nothing."""
        return any(caveat.unranks and caveat.key != "partial" for caveat in self.caveats)

    @cached_property
    def shown(self) -> Scores:
        """The scores behind the rate that stands for the run: on every level or, if partial, those tried."""
        return self.scores.tried if self.is_partial else self.scores

    @property
    def reach(self) -> float | None:
        return self.submission.reach if self.level_set.task.uses_reach else None

    @property
    def missing(self) -> int:
        """The levels with no answer, or only a failed request."""
        return self.scores.total - self.scores.answered


class RunCount(models.Model):
    """The runs that a user has uploaded to a board, since publishing the best of many inflates a score."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="run_counts")
    level_set = models.ForeignKey(LevelSet, models.CASCADE, related_name="run_counts", db_index=False)
    runs = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["level_set", "owner"], name="one_count_per_board")]

    def __str__(self) -> str:
        return f"{self.owner} on {self.level_set}: {self.runs}"
