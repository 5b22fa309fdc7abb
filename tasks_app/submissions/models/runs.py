from dataclasses import replace
from functools import cached_property
from typing import Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from scoring.stats.effort import Price, efforts_from_bytes
from scoring.stats.protocols import SCHEMATIC, Protocol, venue_of
from scoring.stats.runs import Credit, ScoredRun
from scoring.stats.scores import Scores
from scoring.stats.tally import Caveat, Tally
from tasks_app.accounts.models import User
from tasks_app.catalog.models import LevelSet
from tasks_app.submissions.models.submissions import Origin, Submission, is_public


class RunQuerySet(models.QuerySet["Run"]):
    def scored(self) -> Self:
        return self.filter(counts__isnull=False)

    def published(self) -> Self:
        return self.scored().filter(is_public("submission__"))


class Run(ScoredRun, models.Model):
    """A submission's answers to one task and, once they are scored, its entry on that task's board."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="runs", db_index=False)
    level_set = models.ForeignKey(LevelSet, models.PROTECT, related_name="runs")
    played = models.BooleanField(default=False, help_text="Step by step, on our own pictures.")

    rules_version = models.PositiveIntegerField(
        null=True, help_text="Of the results that the figures rest on."
    )
    vector = models.BinaryField(null=True, help_text="Scores.to_bytes(), over the ranked levels in order.")
    counts = models.JSONField(
        null=True, help_text="Tally.counts(). Empty it to have all three worked out again."
    )
    efforts = models.BinaryField(default=b"", help_text="efforts_to_bytes(), over the same levels.")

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
        tally = Tally(
            scores=Scores.from_bytes(bytes(self.vector), self.level_set.task.metric),
            efforts=efforts_from_bytes(bytes(self.efforts)),
            **self.counts,
        )
        if self.level_set.counted is not None:
            # The stored interval already leaves out withdrawn levels, but knows no subset.
            interval = None if self.level_set.subset else tally.score_interval
            tally = replace(tally.only(self.level_set.counted), score_interval=interval)
        if self.protocol.venue == SCHEMATIC:
            tally = tally.only(self.level_set.fair_to_play)
        if not self.level_set.edition.sealed:
            return tally
        # A total that moved with each episode would tell its verdict.
        withheld = self.submission.origin == Origin.API and tally.scores.coverage < 1
        return tally.blinded(withheld=withheld, stepwise=bool(self.level_set.task.played_protocol))

    @property
    def is_withheld(self) -> bool:
        return self.scores.totals_only and self.scores.judged < self.scores.answered

    @cached_property
    def protocol(self) -> Protocol:
        evidence = (self.counts or {}).get("evidence", "")
        return Protocol(venue_of(self.level_set.task, evidence, played=self.played), self.reach or 0)

    @property
    def credit(self) -> Credit:
        entry = self.submission
        return Credit(
            entry.tagged_name,
            self.rules_version,
            entry.stated_settings,
            entry.uploader,
            str(entry.pk),
            entry.is_baseline,
        )

    @property
    def price(self) -> Price | None:
        return self.submission.price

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
    def reach(self) -> float | None:
        return self.submission.reach if self.level_set.task.uses_reach else None

    @property
    def missing(self) -> int:
        """The levels with no answer, or only a failed request."""
        return self.scores.total - self.scores.answered


class CountedRun(models.Model):
    """A note that a run was uploaded. It outlives the run: publishing the best of many inflates a score."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="counted_runs")
    level_set = models.ForeignKey(LevelSet, models.CASCADE, related_name="counted_runs")
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="counted")
    names = ArrayField(
        models.CharField(max_length=32),
        help_text="A digest of each `model_key` that its entry has had. Deleting one erases its name.",
    )

    def __str__(self) -> str:
        return f"A run by {self.owner} on {self.level_set}"
