"""A submission, its runs and each of its results, for whoever may see them."""

from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

import scoring
from scoring.core.verdict import InvalidAnswerError
from scoring.stats.effort import EffortColumns
from tasks_app.catalog.filters import facet_filters
from tasks_app.catalog.models import StoredScenes
from tasks_app.catalog.replays import replay_response
from tasks_app.catalog.spoilers import spoil
from tasks_app.common.attachments import written_attachment
from tasks_app.submissions import selectors
from tasks_app.submissions.authors import is_author
from tasks_app.submissions.episodes import find_episode, in_play
from tasks_app.submissions.export import ResultTable
from tasks_app.submissions.models import Episode, Result, Run, Turn
from tasks_app.submissions.selectors import Address

RESULTS_PER_PAGE = 50
LEVEL_COLUMNS = ("prediction__run__level_set__task_name", "prediction__level__slug")


@require_safe
def detail(request: HttpRequest, address: Address, task: str | None = None) -> HttpResponse:
    submission = selectors.find_submission(request, address)
    runs = selectors.scored_runs(submission)
    context: dict[str, object] = {
        "submission": submission,
        "runs": runs,
        "shows": EffortColumns.of([run.effort for run in runs]),
        "is_author": is_author(request, submission),
        "is_owner": submission.owner == request.user and not submission.is_anonymised,
        "under_way": Episode.objects.filter(run__submission=submission, ended=False).count(),
        "progress": selectors.progress_of(submission) if submission.is_pending else None,
    }
    if context["is_author"]:
        context["lite_runs"] = selectors.ranked_on_lite(submission, runs)
    if run := selectors.find_run(request, address, task) if task else next(iter(runs), None):
        results = selectors.matching_results(run, request.GET).defer(
            "detail", "prediction__reply", "prediction__reasoning"
        )
        page = Paginator(results, RESULTS_PER_PAGE).get_page(request.GET.get("page"))
        if run.level_set.task.reasons_reveal:
            spoil(request, run.level_set.task_name, [result.prediction.level.slug for result in page])
        context |= {"run": run, "filters": facet_filters(run.level_set, request.GET), "page": page}
    return render(request, "submissions/detail.html", context)


@require_safe
def progress(request: HttpRequest, address: Address) -> HttpResponse:
    try:
        submission = selectors.find_submission(request, address)
    except Http404:
        return HttpResponseClientRefresh()
    if not submission.is_pending:
        return HttpResponseClientRefresh()
    context = {"submission": submission, "progress": selectors.progress_of(submission)}
    return render(request, "submissions/_progress.html", context)


@require_safe
def export(request: HttpRequest, address: Address, kind: str) -> HttpResponseBase:
    submission = selectors.find_submission(request, address)
    results = selectors.current_results().filter(prediction__run__submission=submission)
    levels = list(results.values_list(*LEVEL_COLUMNS))
    for task, rows in groupby(levels, itemgetter(0)):
        spoil(request, task, [slug for _, slug in rows])
    table = ResultTable(results, dict.fromkeys(task for task, _ in levels), submission.price)
    if kind == "csv":
        return written_attachment(table.write_csv, f"results-{address}.csv", "text/csv; charset=utf-8")
    return written_attachment(
        table.write_parquet, f"results-{address}.parquet", "application/vnd.apache.parquet"
    )


@require_safe
def result(request: HttpRequest, address: Address, task: str, slug: str) -> HttpResponse:
    run = selectors.find_run(request, address, task)
    result = _find_result(request, run, slug)
    prediction, problem = result.prediction, _problem(run, result)
    answer = drawing = None
    with suppress(InvalidAnswerError):
        answer = prediction.answer_in(problem)
        drawing = problem.page.draw_answer(answer)
    results = selectors.current_results().filter(prediction__run=run)
    position = prediction.level.position
    listed = selectors.matching_results(run, request.GET)
    earlier = listed.filter(prediction__level__position__lt=position)
    earlier = earlier.order_by("-prediction__level__position", "prediction__repeat")
    later = listed.filter(prediction__level__position__gt=position)
    context = {
        "submission": run.submission,
        "run": run,
        "level": prediction.level,
        "result": result,
        "answer": answer,
        "drawing": drawing,
        "viewer": run.level_set.task.viewer if drawing else "",
        "wanted": problem.page.draw_wanted(),
        "solution": problem.solution(),
        "checklist": problem.page.checklist(result.detail),
        "transcript": Turn.objects.filter(
            episode__run=run, episode__level=prediction.level, episode__repeat=prediction.repeat
        ),
        "repeats": results.filter(prediction__level=prediction.level),
        "replay_url": result.url_in(run, "submissions:replay"),
        "previous": earlier.first(),
        "next": later.first(),
    }
    return render(request, "submissions/result.html", context)


@require_safe
@gzip_page
def replay(request: HttpRequest, address: Address, task: str, slug: str) -> HttpResponse:
    run = selectors.find_run(request, address, task)
    result = _find_result(request, run, slug)
    problem = _problem(run, result)
    try:
        return replay_response(
            request, result.prediction.level, problem, result.prediction.answer_in(problem)
        )
    except InvalidAnswerError:
        raise Http404("This reply holds no answer to replay.") from None


@require_safe
def episode(request: HttpRequest, pk: UUID) -> HttpResponse:
    """An episode of the step API, by the id that the API gave it."""
    ended = _ended_episode(request, pk)
    level = ended.level
    if ended.run:
        return result(request, ended.run.submission_id, level.level_set.task_name, level.slug)
    with in_play(ended) as state:
        return render(
            request, "submissions/practice_episode.html", {"level": level, "verdict": state.verdict}
        )


@require_safe
@gzip_page
def episode_replay(request: HttpRequest, pk: UUID) -> HttpResponse:
    ended = _ended_episode(request, pk)
    with in_play(ended) as state:
        return replay_response(request, ended.level, state.level, state.answer)


def _ended_episode(request: HttpRequest, pk: UUID) -> Episode:
    found = find_episode(request.user, pk)
    if not found.ended or found.level.level_set.edition.sealed:
        raise Http404("An episode can be viewed once it has ended, and its edition is not sealed.")
    spoil(request, found.level.level_set.task_name, [found.level.slug])
    return found


def _find_result(request: HttpRequest, run: Run, slug: str) -> Result:
    repeat = request.GET.get("repeat", "1")
    for result in (
        selectors.current_results().filter(prediction__run=run, prediction__level__slug=slug).with_turns()
    ):
        if str(result.prediction.repeat) == repeat:
            result.prediction.level.level_set = run.level_set
            spoil(request, run.level_set.task_name, [slug])
            return result
    raise Http404(f"This submission has no such answer to '{slug}'.")


def _problem(run: Run, result: Result) -> scoring.Level:
    return result.prediction.level.problem_with(StoredScenes(), run.submission.reach)
