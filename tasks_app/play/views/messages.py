"""The JSON that passes between a player's script and the site."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

import scoring
from scoring.core.play import Log, Steps
from scoring.core.values import Record, nests_deeper_than, printable, storable
from scoring.core.verdict import InvalidAnswerError
from scoring.drawing import Drawing
from tasks_app.catalog.media import with_media
from tasks_app.catalog.models import Level
from tasks_app.play.attempts import DivergedError, play_of
from tasks_app.play.models import MAX_REPORT_LENGTH, Player

MAX_BYTES = 200_000
MAX_NESTING = 20


def json_endpoint(view: Callable[..., Record]) -> Callable[..., HttpResponse]:
    """The view takes the request and its JSON object, and returns the reply's."""

    @require_POST
    @gzip_page
    @wraps(view)
    def endpoint(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return JsonResponse(
                view(request, _message(request), **route), json_dumps_params={"separators": (",", ":")}
            )
        except InvalidAnswerError as error:
            return JsonResponse({"error": error.verdict.reason}, status=400)
        except Http404 as error:
            return JsonResponse({"error": str(error)}, status=404)
        except DivergedError as error:
            return JsonResponse(
                {"error": "This attempt has moved on in another tab.", "log": error.log}, status=409
            )

    return endpoint


def _message(request: HttpRequest) -> Record:
    with suppress(ValueError, RecursionError):
        message = json.loads(request.body) if len(request.body) <= MAX_BYTES else None
        if isinstance(message, dict) and not nests_deeper_than(message, MAX_NESTING):
            return message
    raise InvalidAnswerError("bad_message", f"Send a JSON object of at most {MAX_BYTES:,} bytes.")


def steps_of(level: Level) -> Steps:
    if steps := play_of(level.level_set).steps:
        return steps
    raise Http404("This task is answered in one go.")


def view_after(level: Level, log: Log, *, practice: bool) -> Record:
    return steps_of(level).view(with_media(level.problem, level), log, practice)


def log_in(message: Record) -> Log:
    if isinstance(log := message.get("log"), list):
        return log
    raise InvalidAnswerError("bad_message", "'log' must be a list of the steps so far.")


def answer_in(message: Record, level: Level) -> object:
    """Where the server runs the task, the answer is what was played, whatever else the browser says."""
    if steps := play_of(level.level_set).steps:
        return steps.answer(level.problem, log_in(message))
    return message.get("answer")


def file_report(message: Record, level: Level, player: Player) -> Record:
    """A report that is sent again, after a reply was lost, is stored once."""
    text = message.get("text")
    if not (isinstance(text, str) and 0 < len(text := printable(text).strip()) <= MAX_REPORT_LENGTH):
        raise InvalidAnswerError(
            "bad_message", f"Say what is wrong, in up to {MAX_REPORT_LENGTH:,} characters."
        )
    if not level.reports.filter(player=player, text=text, dealt_with=False).exists():
        level.reports.create(player=player, text=text)
    return {}


def verdict_json(verdict: scoring.Verdict) -> Record:
    return {
        "status": verdict.status,
        "score": verdict.score,
        "reason": verdict.reason,
        "detail": storable(verdict.detail),
    }


def drawn(level: Level, answer: object) -> Drawing | None:
    try:
        return level.problem.page.draw_answer(answer)
    except InvalidAnswerError:
        return None
