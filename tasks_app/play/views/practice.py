"""Practice: any level, with a live preview, retries and a solution on request."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring import Status
from scoring.core.values import Record
from scoring.core.verdict import InvalidAnswerError
from scoring.drawing.svg import to_svg
from tasks_app.catalog.models import Level, LevelSet
from tasks_app.catalog.selectors import find_level, find_level_set
from tasks_app.catalog.spoilers import spoil
from tasks_app.play import attempts
from tasks_app.play.assignment import baseline_levels
from tasks_app.play.identity import current_player, ensure_player
from tasks_app.play.models import Attempt
from tasks_app.play.progress import PASSED
from tasks_app.play.views.messages import (
    answer_in,
    drawn,
    file_report,
    json_endpoint,
    log_in,
    verdict_json,
    view_after,
)

ENDPOINTS = ("preview", "check", "solution", "advance")


def playable(level_set: LevelSet) -> LevelSet:
    if not level_set.is_playable:
        raise Http404(f"{level_set.task.title} cannot be played in {level_set.edition}.")
    return level_set


def _practised(request: HttpRequest, edition: str, task: str, slug: str) -> Level:
    level = find_level(request, edition, task, slug)
    playable(level.level_set)
    spoil(request, task, [slug])
    return level


@require_safe
def first_unsolved(request: HttpRequest, edition: str, task: str) -> HttpResponse:
    level_set = find_level_set(request, edition, task)
    slugs = playable(level_set).levels.values_list("slug", flat=True)
    solved = Attempt.objects.filter(PASSED, player=current_player(request), level_set=level_set)
    return redirect(
        level_set.url("play:practice", slugs.exclude(pk__in=solved.values("level")).first() or slugs[0])
    )


@require_safe
def page(request: HttpRequest, edition: str, task: str, slug: str) -> HttpResponse:
    level = _practised(request, edition, task, slug)
    level_set, play = level.level_set, attempts.play_of(level.level_set)
    following = level_set.levels.filter(position=level.position + 1).values_list("slug", flat=True).first()
    context = {
        "level": level,
        "level_set": level_set,
        "play": play,
        "tutorial": play.tutorial,
        "notes": play.notes(level.problem),
        "report_url": level_set.url("play:report", slug),
        "has_baseline": baseline_levels(level_set).exists(),
        "next_url": level_set.url("play:practice", following) if following else None,
        "game": {
            "practice": True,
            "key": f"practice/{level.pk}",
            "level": {"edition": edition, "task": task, "id": slug},
            "setup": play.setup(level.problem),
            "urls": {name: level_set.url(f"play:{name}", slug) for name in ENDPOINTS},
        },
    }
    return render(
        request, "play/unplayable.html" if level.problem.page.cannot_play else "play/practice.html", context
    )


@json_endpoint
def preview(request: HttpRequest, message: Record, **route: str) -> Record:
    level = _practised(request, **route)
    answer, more = message.get("answer"), attempts.play_of(level.level_set).preview
    try:
        extra = more(level.problem, answer) if more else {}
    except InvalidAnswerError:
        extra = {}
    return verdict_json(level.problem.judge(answer)) | extra


@json_endpoint
def advance(request: HttpRequest, message: Record, **route: str) -> Record:
    level = _practised(request, **route)
    return view_after(level, log_in(message), practice=True)


@json_endpoint
def check(request: HttpRequest, message: Record, **route: str) -> Record:
    level = _practised(request, **route)
    answer = answer_in(message, level)
    player = ensure_player(request)
    helped = attempts.was_shown_solution(player, level)
    verdict = attempts.record_practice(player, level, answer, helped=helped)
    if level.level_set.task.reasons_reveal and verdict.status is Status.FAILED:
        verdict = replace(
            verdict, reason=f"{verdict.score:.0%} of it is right."
        )  # a solution is for the asking
    drawing = drawn(level, answer)
    picture = to_svg(drawing) if drawing else None
    return verdict_json(verdict) | {"answer": answer, "picture": picture, "helped": helped}


@json_endpoint
def solution(request: HttpRequest, message: Record, **route: str) -> Record:
    level = _practised(request, **route)
    answer, drawing = level.problem.solution(), level.problem.page.draw_wanted()
    if answer is not None:
        attempts.record_solution_shown(ensure_player(request), level)
    return {"answer": answer, "picture": to_svg(drawing) if drawing else None}


@json_endpoint
def report(request: HttpRequest, message: Record, **route: str) -> Record:
    return file_report(message, find_level(request, **route), ensure_player(request))
