"""The pages around the games: choosing one, progress, the ranking, and deleting one's data."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tasks_app.catalog.covers import cover_of
from tasks_app.catalog.models import Level, LevelSet, fair_levels
from tasks_app.catalog.selectors import current_versions, find_in_version
from tasks_app.play import progress as records
from tasks_app.play.identity import OWN_PLAYER, SEEN_COOKIE, current_player
from tasks_app.play.models import Attempt
from tasks_app.play.views.practice import playable

ATTEMPTS_PER_PAGE = 25


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    solved = records.practice_solved(current_player(request))
    editions = [
        (
            version,
            [(each, cover_of(each), solved.get(each.pk, 0)) for each in version.tasks if each.is_playable],
        )
        for version in current_versions()
    ]
    with_baseline = set(
        Level.objects.filter(fair_levels()).order_by().values_list("level_set", flat=True).distinct()
    )
    return render(request, "play/index.html", {"editions": editions, "with_baseline": with_baseline})


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    Attempt.objects.filter(player=player).close_overdue()
    solved, baseline = records.practice_solved(player), records.baseline_records(player)
    level_sets = LevelSet.objects.filter(pk__in=[*solved, *baseline]).select_related("edition").order_by("pk")
    history = Attempt.objects.baseline().filter(player=player).select_related("level_set__edition", "level")
    context = {
        "player": player,
        "tasks": [(each, solved.get(each.pk, 0), baseline.get(each.pk)) for each in level_sets],
        "page": Paginator(history, ATTEMPTS_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "play/progress.html", context)


@require_safe
def ranking(request: HttpRequest, edition: str, task: str) -> HttpResponse:
    version, level_set = find_in_version(request, edition, task)
    context = {
        "version": version,
        "level_set": level_set,
        "ranking": records.ranking(playable(level_set)),
        "ranked_from": records.RANKED_FROM,
    }
    return render(request, "play/ranking.html", context)


def forget(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "play/forget.html")
    if player := current_player(request):
        player.delete()
    request.session.pop(OWN_PLAYER, None)
    messages.success(request, "Your play is deleted, and no longer counts towards any figure.")
    response = redirect("play:progress")
    response.delete_cookie(SEEN_COOKIE)
    return response
