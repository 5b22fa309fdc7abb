"""Finding submissions and results that a visitor may see. Anything else does not exist for them."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Now
from django.http import Http404, HttpRequest, QueryDict

from scoring import Status
from scoring.predictions import ReplyState
from tasks_app.catalog.filters import matching_levels
from tasks_app.catalog.models import Level, Subset, counted_levels
from tasks_app.common.queries import one_or_none
from tasks_app.submissions.models import Job, Prediction, Result, Run, State, Submission
from tasks_app.submissions.models.results import CLAIM_DIFFERS, REPLY_STATES, STATUSES, ResultQuerySet

Address = UUID | str

STALLED_AFTER = timedelta(seconds=20)
KINDS = dict(STATUSES) | {state: label for state, label in REPLY_STATES if state != ReplyState.COMPLETE}


def find_submission(request: HttpRequest, address: Address) -> Submission:
    """By its id, if the visitor may see it, or anonymised by the key of its link for reviewers."""
    submissions = Submission.objects.select_related("owner", "version__edition")
    if isinstance(address, UUID):
        if submission := one_or_none(submissions.visible_to(request.user).filter(pk=address)):
            return submission
    elif submission := submissions.filter(review_key=address, hidden_reason="").first():
        submission.anonymise()
        return submission
    raise Http404("There is no such submission, or it is private.")


def missing_levels(submission: Submission) -> list[tuple[str, str]]:
    """The task and id of each ranked level of its tasks that has no answer, or only a failed request."""
    replied = Prediction.objects.filter(run__submission=submission).exclude(state=ReplyState.ERROR)
    levels = Level.objects.filter(counted_levels(), level_set__runs__submission=submission)
    missing = levels.exclude(pk__in=replied.values("level")).order_by("level_set", "position")
    return list(missing.values_list("level_set__task_name", "slug"))


def scored_runs(submission: Submission) -> list[Run]:
    return list(submission.runs.scored().select_related("level_set__edition"))


def ranked_on_lite(submission: Submission, runs: list[Run]) -> list[Run]:
    """Those of a public entry's partial runs that have a rank on `lite`, with their figures there."""
    partial = [run.pk for run in runs if run.is_partial]
    if not (partial and submission.is_public) or submission.version.edition.sealed:
        return []
    narrowed = list(submission.runs.filter(pk__in=partial).select_related("level_set__edition"))
    for run in narrowed:
        run.level_set.subset = Subset.lite()
    return [run for run in narrowed if run.is_ranked]


def find_run(request: HttpRequest, address: Address, task: str) -> Run:
    for run in scored_runs(find_submission(request, address)):
        if run.level_set.task_name == task:
            return run
    raise Http404(f"This submission has no results for '{task}'.")


def current_results() -> ResultQuerySet:
    """Every page and route reads single results through this, so none can show a sealed edition's."""
    results = (
        Result.objects.current().filter(prediction__run__level_set__edition__sealed=False).in_level_order()
    )
    related = results.select_related("prediction__level", "prediction__run__level_set")
    return related.defer(
        "prediction__run__vector",
        "prediction__run__efforts",
        "prediction__run__counts",
        "prediction__level__record",
    )


def matching_results(run: Run, query: QueryDict) -> QuerySet[Result]:
    results = current_results().filter(
        matching_levels(run.level_set, query, via="prediction__level__"), prediction__run=run
    )
    return results.filter(of_kind(kind)) if (kind := query.get("kind")) else results


def of_kind(kind: str) -> Q:
    """The results that `Tally.kinds` counts under a kind, the suspect, or those with another claim."""
    if kind == "claim_differs":
        return CLAIM_DIFFERS
    if kind == "suspect":
        return ~Q(prediction__suspect="")
    if kind == Status.PASSED:
        return Q(status=kind)
    if kind in list(Status):
        return Q(status=kind, prediction__state=ReplyState.COMPLETE)
    return Q(prediction__state=kind) & ~Q(status=Status.PASSED)


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    total: int
    stalled: bool
    """Its jobs have waited long, and no worker is busy with anyone's."""


def progress_of(submission: Submission) -> Progress:
    jobs = Job.objects.filter(run__submission=submission).aggregate(
        total=Sum("size", default=0),
        done=Sum("size", filter=Q(state=State.DONE), default=0),
        overdue=Count("pk", filter=Q(state=State.QUEUED, queued_at__lt=Now() - STALLED_AFTER)),
    )
    stalled = bool(jobs["overdue"]) and not Job.objects.filter(state=State.RUNNING).exists()
    return Progress(jobs["done"], jobs["total"], stalled)
