from typing import Self

from django.apps import apps
from django.db import models
from django.db.models import F, Max, OuterRef, Q, Subquery
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce
from django.urls import reverse

import scoring
from scoring.predictions import ReplyState
from scoring.stats.effort import Effort
from tasks_app.catalog.models import Level
from tasks_app.common.fields import ExactJSONField, ExactTextField, stored_bytes
from tasks_app.submissions.models.runs import Run

BATCH_BYTES, BATCH_ROWS = 4 * 2**20, 1_000
EVIDENCE = [(evidence.value, evidence.value) for evidence in scoring.Evidence]
REPLY_STATES = [
    (ReplyState.COMPLETE.value, "Complete"),
    (ReplyState.TRUNCATED.value, "Cut off"),
    (ReplyState.REFUSED.value, "Refused"),
    (ReplyState.ERROR.value, "Request failed"),
]
STATUSES = [
    (scoring.Status.PASSED.value, "Passed"),
    (scoring.Status.FAILED.value, "Failed"),
    (scoring.Status.INVALID_OUTPUT.value, "Unreadable"),
    (scoring.Status.UNSCORABLE.value, "Not judged"),
]

CLAIM_DIFFERS = Q(prediction__claimed=False, status="passed") | Q(
    prediction__claimed=True, status__in=["failed", "invalid_output"]
)


def text_size(via: str = "") -> Combinable:
    """About how many bytes a prediction takes once loaded. `via` leads to it, as in `prediction__`."""
    texts = Coalesce(
        f"{via}characters",
        stored_bytes(f"{via}reply", f"{via}reasoning"),
        output_field=models.BigIntegerField(),
    )
    return texts + stored_bytes(f"{via}answer")


class Prediction(models.Model):
    """A model's reply or answer to one level, kept so that it can be scored again."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="predictions", db_index=False)
    level = models.ForeignKey(Level, models.PROTECT, related_name="predictions")
    repeat = models.PositiveIntegerField()
    reply = ExactTextField(null=True)
    reasoning = ExactTextField(null=True)
    answer = ExactJSONField(null=True)
    state = models.CharField(max_length=10, choices=REPLY_STATES)
    claimed = models.BooleanField(null=True, help_text="Whether the file itself says that it passed.")
    note = models.TextField(blank=True)
    suspect = models.TextField(blank=True, help_text="A fault of the harness that may have failed it.")
    input_tokens = models.PositiveBigIntegerField(null=True)
    output_tokens = models.PositiveBigIntegerField(null=True)
    characters = models.PositiveBigIntegerField(
        null=True, help_text="Of its reply and reasoning. Null where they are not compressed."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "level", "repeat"], name="one_row_per_repeat")]

    def __str__(self) -> str:
        return f"{self.level}, repeat {self.repeat}"

    def as_row(self) -> scoring.Prediction:
        return scoring.Prediction(
            task=self.run.level_set.task_name,
            id=self.level.slug,
            repeat=self.repeat,
            reply=self.reply,
            answer=self.answer,
            state=ReplyState(self.state),
            suspect=self.suspect,
            played=self.run.played,
        )

    def answer_in(self, problem: scoring.Level) -> object:
        """May raise `InvalidAnswerError`."""
        return self.answer if self.reply is None else problem.read_reply(self.reply)


class ResultQuerySet(models.QuerySet["Result"]):
    def current(self) -> Self:
        """The results behind the runs' figures, rather than those of older rules or unfinished work."""
        return self.filter(rules_version=F("prediction__run__rules_version"))

    def with_turns(self) -> Self:
        """Adds `turns`, the length of each one's transcript, which its `effort` needs."""
        turns = apps.get_model("submissions", "Turn").objects.filter(
            **{f"episode__{name}": OuterRef(f"prediction__{name}") for name in ("run", "level", "repeat")}
        )
        return self.annotate(turns=Subquery(turns.order_by("-number").values("number")[:1]) + 1)

    def batch_size(self) -> int:
        """How many of these may be loaded at once, were each as long as the longest."""
        longest = self.aggregate(size=Max(text_size("prediction__")))["size"] or 1
        return max(min(BATCH_BYTES // longest, BATCH_ROWS), 1)

    def in_level_order(self) -> Self:
        return self.order_by("prediction__run_id", "prediction__level__position", "prediction__repeat")


class Result(models.Model):
    """The verdict on a prediction under one version of its task's rules."""

    prediction = models.ForeignKey(Prediction, models.CASCADE, related_name="results", db_index=False)
    rules_version = models.PositiveIntegerField()
    status = models.CharField(max_length=20, choices=STATUSES)
    score = models.FloatField()
    reason = models.TextField()
    errors = models.JSONField()
    detail = models.JSONField()
    evidence = models.CharField(max_length=20, choices=EVIDENCE)
    efficiency = models.FloatField(null=True)
    copied = models.BooleanField(
        null=True, help_text="Whether it is the published answer. Null where a match would prove nothing."
    )

    objects = ResultQuerySet.as_manager()

    turns: int | None  # set by `with_turns`

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["prediction", "rules_version"], name="one_result_per_rules_version"
            )
        ]

    def __str__(self) -> str:
        return f"{self.prediction}: {self.status}"

    @property
    def effort(self) -> Effort:
        return Effort.of(self.prediction.input_tokens, self.prediction.output_tokens, self.detail, self.turns)

    def url_in(self, run: Run, view: str = "submissions:result") -> str:
        """Its address below `run`, its own run as the visitor found it: a reviewer's is anonymous."""
        prediction = self.prediction
        query = {"repeat": prediction.repeat} if prediction.repeat > 1 else None
        return reverse(
            view, args=[run.submission.address, run.level_set.task_name, prediction.level.slug], query=query
        )
