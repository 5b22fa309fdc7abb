"""The schematic board, its entries and their episodes, and the frames of every episode's viewer."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

import scoring
from scoring.core.verdict import InvalidAnswerError
from tasks_app.catalog.export import csv_rows
from tasks_app.catalog.media import with_media
from tasks_app.catalog.models import Level, LevelSet, StoredScenes
from tasks_app.catalog.spoilers import spoil
from tasks_app.common.attachments import csv_attachment
from tasks_app.play.models import Attempt
from tasks_app.schematic.board import Board, find_board
from tasks_app.schematic.episodes import entry_of, find_entry, find_episode
from tasks_app.schematic.export import board_data
from tasks_app.submissions.models import Visibility
from tasks_app.submissions.selectors import find_run

EPISODES_PER_PAGE = 50


@require_safe
def board(request: HttpRequest, edition: str, task: str) -> HttpResponse:
    version, board = find_board(request, edition, task)
    context = {
        "version": version,
        "level_set": board.level_set,
        "board": board,
        "own_entries": version.edition.schematic_entries.filter(owner=request.user.pk),
    }
    return render(request, "schematic/board.html", context)


@require_safe
def export(request: HttpRequest, edition: str, task: str) -> HttpResponse:
    version, board = find_board(request, edition, task)
    filename = f"{edition}-v{version.number}-{task}-schematic.csv"
    return csv_attachment(csv_rows(board_data(version, board)), filename)


@require_safe
def entry(request: HttpRequest, pk: UUID) -> HttpResponse:
    entry = find_entry(request.user, pk)
    played = entry.player.attempts.select_related("level", "level_set").defer(
        "log", "answer", "level__record", "level_set__findings"
    )
    level_sets = LevelSet.objects.filter(pk__in=played.values("level_set")).select_related("edition")
    if task := request.GET.get("task"):
        played = played.filter(level_set__task_name=task)
    pages = Paginator(played.order_by("level_set", "level__position"), EPISODES_PER_PAGE)
    context = {
        "entry": entry,
        "is_owner": entry.owner == request.user,
        "tasks": [(each, *Board(each).rows_of([entry])) for each in level_sets.order_by("pk")],
        "page": None if entry.edition.sealed else pages.get_page(request.GET.get("page")),
    }
    return render(request, "schematic/entry.html", context)


@require_POST
def set_visibility(request: HttpRequest, pk: UUID) -> HttpResponse:
    entry = find_entry(request.user, pk, own=True)
    publish = request.POST.get("visibility") == Visibility.PUBLIC
    entry.visibility = Visibility.PUBLIC if publish else Visibility.PRIVATE
    entry.save(update_fields=["visibility"])
    return redirect(entry)


def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    entry = find_entry(request.user, pk, own=True)
    if request.method != "POST":
        return render(request, "schematic/delete.html", {"entry": entry})
    entry.delete()
    messages.success(request, f"{entry.model} and its episodes are deleted.")
    return redirect(entry.edition)


@require_safe
def episode(request: HttpRequest, pk: UUID) -> HttpResponse:
    attempt = _ended_episode(request, pk)
    context = {"attempt": attempt, "entry": entry_of(attempt), "level": attempt.level}
    return render(request, "schematic/episode.html", context)


@require_safe
def episode_replay(request: HttpRequest, pk: UUID) -> HttpResponse:
    attempt = _ended_episode(request, pk)
    return JsonResponse(attempt.level.problem.page.replay(attempt.answer))


@require_safe
@gzip_page
def episode_frame(request: HttpRequest, pk: UUID) -> HttpResponse:
    attempt = _ended_episode(request, pk)
    return _frame(request, attempt.level, attempt.level.problem, attempt.answer)


@require_safe
@gzip_page
def result_frame(
    request: HttpRequest, address: UUID | str, task: str, slug: str, repeat: int
) -> HttpResponse:
    run = find_run(request, address, task)
    prediction = get_object_or_404(run.predictions.select_related("level"), level__slug=slug, repeat=repeat)
    level = prediction.level
    level.level_set = run.level_set
    _show(request, level)
    problem = level.problem_with(StoredScenes(), run.submission.reach)
    with suppress(InvalidAnswerError):
        return _frame(request, level, problem, prediction.answer_in(problem))
    raise Http404("This answer has no replay.")


def _ended_episode(request: HttpRequest, pk: UUID) -> Attempt:
    attempt = find_episode(request.user, pk)
    if not attempt.is_finished:
        raise Http404("An episode can be viewed once it has ended.")
    _show(request, attempt.level)
    return attempt


def _show(request: HttpRequest, level: Level) -> None:
    """A viewer gives away the map, the goal and the golden path."""
    if level.level_set.edition.sealed:
        raise Http404("Single episodes stay hidden while the edition is sealed.")
    spoil(request, level.level_set.task_name, [level.slug])


def _frame(request: HttpRequest, level: Level, problem: scoring.Level, answer: object) -> HttpResponse:
    try:
        number = int(request.GET.get("step", ""))
    except ValueError:
        raise Http404("'step' must be the number of a step.") from None
    if frame := with_media(problem, level).page.replay_step(answer, number):
        return JsonResponse(frame)
    raise Http404(f"This episode has no frame at step {number}.")
