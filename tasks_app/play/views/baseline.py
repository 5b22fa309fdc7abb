"""Baseline: the server assigns the level and keeps the time, and the player answers once."""

from datetime import timedelta
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scoring.core.values import Record, as_number
from tasks_app.catalog.replays import replay_response
from tasks_app.catalog.selectors import find_level_set
from tasks_app.catalog.spoilers import spoil, spoil_twins
from tasks_app.common.queries import one_or_none
from tasks_app.play import attempts
from tasks_app.play.assignment import baseline_levels
from tasks_app.play.identity import acting_players, consenting_player, seen_levels
from tasks_app.play.models import Attempt, Ending, Mode, Pool
from tasks_app.play.progress import baseline_records
from tasks_app.play.views.messages import answer_in, drawn, file_report, json_endpoint, log_in, view_after
from tasks_app.play.views.practice import playable


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest, edition: str, task: str) -> HttpResponse:
    level_set = find_level_set(request, edition, task)
    play, player = attempts.play_of(playable(level_set)), consenting_player(request)
    starter = player if request.method == "POST" else None
    if starter and (attempt := attempts.start(starter, level_set, seen_levels(request))):
        return redirect(attempt)
    if not baseline_levels(level_set).exists():
        return render(request, "play/practice_only.html", {"level_set": level_set})
    context = {"level_set": level_set, "play": play, "consented": bool(player), "none_left": bool(starter)}
    return render(request, "play/start.html", context)


def find_attempt(request: HttpRequest, pk: UUID) -> Attempt:
    own = Attempt.objects.exclude(mode=Mode.PRACTICE).filter(player__in=acting_players(request))
    if attempt := one_or_none(own.select_related("player", "level", "level_set__edition").filter(pk=pk)):
        attempt.level.level_set = attempt.level_set
        return attempt
    raise Http404("There is no such attempt, or it is someone else’s.")


@never_cache
@require_safe
def page(request: HttpRequest, pk: UUID) -> HttpResponse:
    attempt = find_attempt(request, pk)
    level, level_set = attempt.level, attempt.level_set
    play = attempts.play_of(level_set)
    context: dict[str, object] = {
        "attempt": attempt,
        "level_set": level_set,
        "play": play,
        "report_url": reverse("play:attempt-report", args=[attempt.pk]),
        "next_url": attempt.player.next_url or level_set.url("play:start"),
    }
    if attempt.is_finished:
        spoil(request, level_set.task_name, [level.slug])
        if not attempt.gets_feedback:
            return render(request, "play/recorded.html", context)
        context |= shown_answer(attempt) | {"level": level, "wanted": level.problem.page.draw_wanted()}
        if attempt.player.pool == Pool.VOLUNTEERS:  # whoever resumes a study by an id is told nothing earlier
            context["record"] = baseline_records(attempt.player).get(level_set.pk)
        return render(request, "play/outcome.html", context)
    spoil_twins(request, level_set.task_name, [level.slug])
    context |= {
        "tutorial": play.baseline_tutorial,
        "notes": play.notes(level.problem),
        "game": _game(attempt),
    }
    return render(request, "play/attempt.html", context)


@never_cache
@require_safe
@gzip_page
def replay(request: HttpRequest, pk: UUID) -> HttpResponse:
    attempt = find_attempt(request, pk)
    if not (attempt.is_finished and attempt.gets_feedback):
        raise Http404("An attempt can be viewed once it has ended, unless a study keeps its verdict.")
    return replay_response(request, attempt.level, attempt.level.problem, _played(attempt))


def shown_answer(attempt: Attempt) -> Record:
    """What a page needs to draw and replay a finished attempt."""
    played = _played(attempt)
    drawing = drawn(attempt.level, played) if played is not None else None
    return {
        "drawing": drawing if attempt.answer is not None else None,
        "viewer": attempt.level_set.task.viewer if drawing else "",
        "replay_url": reverse("play:attempt-replay", args=[attempt.pk]),
    }


def _played(attempt: Attempt) -> object:
    """Its answer or, if the player gave up, what their steps so far come to."""
    if attempt.answer is None and attempt.log:
        return answer_in({"log": attempt.log}, attempt.level)
    return attempt.answer


def _game(attempt: Attempt) -> Record:
    """All that the browser gets during an attempt. It does not even name the level."""
    url = attempt.get_absolute_url()
    return {
        "practice": False,
        "key": f"attempt/{attempt.pk}",
        "attempt": str(attempt.pk),
        "setup": attempts.play_of(attempt.level_set).setup(attempt.level.problem),
        "log": attempt.log,
        "elapsed": (timezone.now() - attempt.started_at).total_seconds(),
        "timeLimit": attempt.time_limit.total_seconds() if attempt.time_limit else None,
        "urls": {"answer": f"{url}answer/", "advance": f"{url}advance/"},
    }


@json_endpoint
def advance(request: HttpRequest, message: Record, pk: UUID) -> Record:
    attempt, log = find_attempt(request, pk), log_in(message)
    view = view_after(attempt.level, log, practice=False)
    try:
        attempts.extend_log(attempt, log)  # before the player sees where it leads
    except attempts.DivergedError as stored:
        # Where a player's requests overlap, a longer log may have overtaken this one.
        overtaken = message.get("overlapping") is True and stored.log[: len(log)] == log
        if not overtaken:
            raise
    return view


@json_endpoint
def answer(request: HttpRequest, message: Record, pk: UUID) -> Record:
    attempt = find_attempt(request, pk)
    if attempt.ending in (Ending.OPEN, Ending.LEFT):
        given = answer_in(message, attempt.level)
        if attempts.play_of(attempt.level_set).steps:
            attempts.extend_log(attempt, log_in(message))
        attempts.submit(attempt, given, seen_levels(request), _claimed_delay(attempt, message))
    return {"url": attempt.get_absolute_url()}


def _claimed_delay(attempt: Attempt, message: Record) -> timedelta:
    """The browser gives the `delay` of its retries, and its `clock`, which tells of a request that hung."""
    elapsed = (timezone.now() - attempt.started_at).total_seconds()
    delay, clock = as_number(message.get("delay")) or 0, as_number(message.get("clock"))
    if clock is not None and elapsed - clock > attempts.GRACE.total_seconds():
        delay = max(delay, elapsed - clock)
    return timedelta(seconds=max(min(delay, elapsed), 0))


@require_POST
def give_up(request: HttpRequest, pk: UUID) -> HttpResponse:
    return redirect(attempts.give_up(find_attempt(request, pk), seen_levels(request)))


@json_endpoint
def report(request: HttpRequest, message: Record, pk: UUID) -> Record:
    attempt = find_attempt(request, pk)
    return file_report(message, attempt.level, attempt.player)
