from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from scoring.drawing.png import to_png
from tasks_app.catalog import selectors
from tasks_app.catalog.drawn import drawn_once
from tasks_app.catalog.figures import figures, published_figures
from tasks_app.catalog.filters import facet_filters, listed_levels, matching_levels
from tasks_app.catalog.media import serve_media
from tasks_app.catalog.spoilers import spoil, spoil_twins

LEVELS_PER_PAGE = 24


@require_safe
def first_task(request: HttpRequest, edition: str | None = None) -> HttpResponse:
    versions = [selectors.find_version(edition)] if edition else selectors.current_versions()
    return redirect(versions[0].tasks[0] if versions else "leaderboards:home")


@require_safe
def levels(request: HttpRequest, edition: str, task: str) -> HttpResponse:
    version, level_set = selectors.find_in_version(request, edition, task)
    matching = listed_levels(version, level_set, request.GET)
    page = Paginator(matching, LEVELS_PER_PAGE).get_page(request.GET.get("page"))
    level_sets = {each.pk: each for each in version.tasks}
    for level in page:
        level.level_set = level_sets[level.level_set_id]
        spoil_twins(request, level.level_set.task_name, [level.slug])
    context = {
        "version": version,
        "level_set": level_set,
        "filters": facet_filters(level_set, request.GET),
        "page": page,
    }
    return render(request, "catalog/levels.html", context)


@require_safe
def level(request: HttpRequest, edition: str, task: str, slug: str) -> HttpResponse:
    level = selectors.find_level(request, edition, task, slug)
    spoil(request, task, [slug])
    siblings = level.level_set.levels.filter(matching_levels(level.level_set, request.GET)).only(
        "level_set", "slug"
    )
    shown = figures(level)
    context = {
        "level": level,
        "level_set": level.level_set,
        "figures": shown,
        "lacks_published_media": level.level_set.edition.benchmark.url
        and len(published_figures(level)) < len(level.problem.media()),
        "previous": siblings.filter(position__lt=level.position).last(),
        "next": siblings.filter(position__gt=level.position).first(),
    }
    return render(request, "catalog/level.html", context)


@require_safe
@cache_control(public=True, max_age=3600)
def picture(request: HttpRequest, edition: str, task: str, slug: str, name: str) -> HttpResponse:
    level = selectors.find_level(request, edition, task, slug)

    def draw() -> bytes:
        for picture in level.pictures():
            if picture.name == name:
                return to_png(picture.drawing)
        raise Http404(f"{slug} has no picture '{name}'.")

    return HttpResponse(drawn_once(level, f"picture {name}", draw), "image/png")


@require_safe
def media(request: HttpRequest, edition: str, task: str, slug: str, name: str) -> HttpResponseBase:
    for stored in selectors.find_level(request, edition, task, slug).media:
        if stored["name"] == name:
            try:
                return serve_media(request, stored["file"])
            except FileNotFoundError:
                raise Http404("The file is gone from the site’s storage. Ingest the dataset again.") from None
    raise Http404(f"{slug} has no file '{name}'.")
