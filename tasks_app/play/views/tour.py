"""The tour's pages. Anyone but its player sees only its totals, by its address, once it has ended."""

from contextlib import suppress
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from scoring.core.verdict import InvalidAnswerError
from scoring.drawing.png import to_png
from tasks_app.catalog.covers import cover_of
from tasks_app.play import tours
from tasks_app.play.identity import consenting_player, current_player, seen_levels
from tasks_app.play.models import Ending, Tour
from tasks_app.play.preview import draw_preview
from tasks_app.play.views.baseline import shown_answer
from tasks_app.play.views.messages import drawn

ENTRIES_SHOWN = 8


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    player, level_sets = consenting_player(request), tours.toured_level_sets()
    if player and level_sets and (request.method == "POST" or player.tours.filter(ended=False).exists()):
        return redirect(tours.begin(player))
    context = {
        "tasks": [(each, cover_of(each)) for each in level_sets],
        "consented": bool(player),
        "last": player and player.tours.first(),
    }
    return render(request, "play/tour/start.html", context)


def _find(request: HttpRequest, pk: UUID) -> tuple[Tour, bool]:
    """The tour, and whether it is the visitor's own."""
    player = current_player(request)  # first, as an account may now claim the tour
    tour = Tour.objects.select_related("player").filter(pk=pk).first()
    if not tour or not (tour.ended or tour.player == player):
        raise Http404("There is no such tour, or it is someone else’s and has not ended.")
    return tour, tour.player == player


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The next task's tutorial, from which a post leads to its level. After the last, the results."""
    tour, is_own = _find(request, pk)
    seen = seen_levels(request)
    if is_own and request.method == "POST":
        return redirect(tours.start_stop(tour, request.POST.get("task", ""), seen) or tour)
    if is_own and (level_set := tours.next_task(tour, seen)):
        stops = tours.stops_of(tour)
        context = {
            "level_set": level_set,
            "stops": stops,
            "number": 1 + [stop.level_set for stop in stops].index(level_set),
            "under_way": tour.attempts.filter(ending=Ending.OPEN).exists(),
        }
        return render(request, "play/tour/next.html", context)
    card = tours.Scorecard(tour)
    results = {
        "tour": tour,
        "card": card,
        "lines": sorted(
            [card.you, *(card.models or card.entries)[:ENTRIES_SHOWN]], key=lambda line: -line.points
        ),
        "link": request.build_absolute_uri(tour.get_absolute_url()),
        "preview": request.build_absolute_uri(reverse("play:tour-preview", args=[pk])),
    }
    return render(request, "play/tour/results.html" if is_own else "play/tour/shared.html", results)


@require_safe
@cache_control(max_age=600)
def preview(request: HttpRequest, pk: UUID) -> HttpResponse:
    tour, _ = _find(request, pk)
    return HttpResponse(to_png(draw_preview(tours.Scorecard(tour))), "image/png")


@never_cache
@require_safe
def side_by_side(request: HttpRequest, pk: UUID, task: str) -> HttpResponse:
    """The player's answer to one level beside a model's: that of the `entry` asked for, or the best."""
    tour, is_own = _find(request, pk)
    card = tours.Scorecard(tour)
    tasks = [attempt.level_set.task_name for attempt in card.attempts]
    if not (is_own and task in tasks):
        raise Http404("Only a tour’s player sees its levels, and only those that they have ended.")
    attempt = card.attempts[place := tasks.index(task)]
    results = [result for line in card.models or card.entries if (result := line.marks[place].result)]
    asked = [each for each in results if str(each.prediction.run.submission_id) == request.GET.get("entry")]
    context = {
        "tour": tour,
        "card": card,
        "attempt": attempt,
        "level_set": attempt.level_set,
        "yours": shown_answer(attempt),
        "results": results[:ENTRIES_SHOWN],
    }
    if result := next(iter(asked or results), None):
        theirs: dict[str, object] = {"result": result, "run": result.prediction.run}
        with suppress(InvalidAnswerError):
            theirs["drawing"] = drawn(attempt.level, result.prediction.answer_in(attempt.level.problem))
            theirs["viewer"] = attempt.level_set.task.viewer if theirs["drawing"] else ""
            theirs["replay_url"] = result.url_in(result.prediction.run, "submissions:replay")
        context["theirs"] = theirs
    return render(request, "play/tour/side_by_side.html", context)
