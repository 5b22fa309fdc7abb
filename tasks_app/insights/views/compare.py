import json
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.reports.comparison import MAX_COMPARED, lettered, level_rows
from tasks_app.catalog.models import EditionVersion
from tasks_app.catalog.selectors import scored_level_set, scored_version
from tasks_app.common.attachments import attachment, csv_attachment
from tasks_app.insights.chart import Chart
from tasks_app.insights.comparison import Comparison, task_by_task
from tasks_app.insights.entries import Contender, chosen_rows, chosen_runs
from tasks_app.insights.grid import Grid
from tasks_app.insights.views.refusals import explains_refusals
from tasks_app.leaderboards.boards import Board

LEVELS_PER_PAGE = 25


@require_safe
@explains_refusals
def across_tasks(request: HttpRequest, edition: str) -> HttpResponse:
    version = scored_version(request, edition)
    rows = chosen_rows(request, version.tasks, 2, MAX_COMPARED)
    context = {
        "version": version,
        "contenders": lettered(row.present[0] for row in rows),
        "tasks": task_by_task(rows),
        "least_verified": min(version.tasks, key=lambda level_set: level_set.verified),
    }
    return render(request, "insights/across_tasks.html", context)


@require_safe
@explains_refusals
def on_task(request: HttpRequest, edition: str, task: str) -> HttpResponse:
    version, comparison = _find_comparison(request, edition, task)
    board = Board(comparison.level_set, request.GET.get("by"))
    entries = request.GET.getlist("entry")
    subset = {"subset": version.subset.key} if version.subset else {}
    query = "?" + urlencode(
        {"entry": entries, "version": version.number, "by": board.facet} | subset, doseq=True
    )
    context = {"version": version, "level_set": board.level_set, "comparison": comparison, "query": query}
    if comparison.size and not comparison.sealed:
        context |= _level_by_level(request, comparison, board, query)
    return render(request, "insights/compare.html", context)


@require_safe
@explains_refusals
def export(request: HttpRequest, edition: str, task: str, kind: str) -> HttpResponse:
    version, comparison = _find_comparison(request, edition, task)
    filename = f"comparison-{edition}-v{version.number}-{task}.{kind}"
    if kind == "json":
        return attachment(json.dumps(comparison.data(version), indent=2), filename, "application/json")
    if comparison.sealed:
        raise Http404("Single levels’ results stay hidden while the edition is sealed.")
    return csv_attachment(level_rows([comparison.data(version)]), filename)


@require_safe
@explains_refusals
def chart(request: HttpRequest, edition: str, task: str, kind: str) -> HttpResponse:
    _, comparison = _find_comparison(request, edition, task)
    board = Board(comparison.level_set, request.GET.get("by"))
    return Chart(board, comparison.contenders, within=comparison.common).download(kind)


def _find_comparison(request: HttpRequest, edition: str, task: str) -> tuple[EditionVersion, Comparison]:
    version, level_set = scored_level_set(request, edition, task)
    return version, Comparison(level_set, lettered(chosen_runs(request, level_set, 2, MAX_COMPARED)))


def _level_by_level(
    request: HttpRequest, comparison: Comparison, board: Board, query: str
) -> dict[str, object]:
    def link(contender: Contender, facets: dict[str, str]) -> str:
        return f"{query}&{urlencode(facets)}&solved={contender.letter}#levels"

    grid, labels = Grid(comparison), board.level_set.task.facets
    solved, missed = (
        "".join(letter for letter in grid.letters if letter in request.GET.get(name, ""))
        for name in ("solved", "missed")
    )
    facets = {key: request.GET[key] for key in labels if request.GET.get(key)}
    return {
        "grid": grid,
        "chart": Chart(board, comparison.contenders, link, comparison.common),
        "solved": solved,
        "missed": missed,
        "facets": [(labels[key], value) for key, value in facets.items()],
        "page": Paginator(grid.matching(solved, missed, facets), LEVELS_PER_PAGE).get_page(
            request.GET.get("page")
        ),
    }
