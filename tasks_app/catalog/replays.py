"""What a task's viewer fetches to replay an answer, whether a model or a person gave it."""

from contextlib import suppress

from django.http import Http404, HttpRequest, JsonResponse

import scoring
from scoring.core.values import as_integer
from scoring.core.verdict import InvalidAnswerError
from tasks_app.catalog.media import with_media
from tasks_app.catalog.models import Level


def replay_response(
    request: HttpRequest, level: Level, problem: scoring.Level, answer: object
) -> JsonResponse:
    """The replay or, with `?step=N`, its frame after so many steps. Both give the level away."""
    page, replay = with_media(problem, level).page, None
    with suppress(InvalidAnswerError):
        if "step" not in request.GET:
            replay = page.replay(answer)
        elif (number := as_integer(request.GET["step"])) is not None:
            replay = page.replay_step(answer, number)
    if replay is None:
        raise Http404("This answer has no replay, or none of that step.")
    return JsonResponse(replay, json_dumps_params={"separators": (",", ":")})
