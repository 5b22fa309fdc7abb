import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from scoring.core.benchmarks import SPATIALWORLD
from tasks_app.catalog import selectors
from tasks_app.catalog.export import csv_rows
from tasks_app.common.attachments import attachment, csv_attachment
from tasks_app.leaderboards.boards import requested_board
from tasks_app.leaderboards.export import board_data
from tasks_app.leaderboards.home import task_cards
from tasks_app.leaderboards.overview import Overview, authors_figures
from tasks_app.leaderboards.stamps import cached, entries_stamp

SHOWN = 100  # rows of a table, unless all are asked for


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    versions = selectors.current_versions()
    context = {
        "editions": [(version, task_cards(version)) for version in versions],
        "first_game": next(
            (each for version in versions for each in version.tasks if each.is_playable), None
        ),
        "missing": selectors.missing_benchmarks(versions),
    }
    return render(request, "leaderboards/home.html", context)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    versions = selectors.bare_current_versions()
    return redirect(versions[0].edition if versions else "leaderboards:home")


@require_safe
def overview(request: HttpRequest, edition: str) -> HttpResponse:
    context: dict[str, object]
    try:
        version = selectors.find_version(edition, request.GET.get("version"))
    except selectors.NotLoaded as missing:
        benchmark, context = missing.benchmark, {}
    else:
        benchmark = version.edition.benchmark
        context = {
            "version": version,
            "edition": version.edition,
            "overview": Overview(version),
            "shown": SHOWN,
        }
        context["tables"] = cached(
            ["overview", entries_stamp(version.tasks)],
            lambda: render_to_string("leaderboards/_overview_tables.html", context),
        )
    context |= {"benchmark": benchmark, "paper": authors_figures() if benchmark == SPATIALWORLD else None}
    return render(request, "leaderboards/overview.html", context)


@require_safe
def board(request: HttpRequest, edition: str, task: str, protocol: str = "") -> HttpResponse:
    version, level_set = selectors.find_level_set(request, edition, task)
    board = requested_board(request, level_set, protocol)
    shown = {"board": board, "shown": None if "all" in request.GET else SHOWN}
    tables = board.cached(
        f"html {shown['shown']}", lambda: render_to_string("leaderboards/_tables.html", shown)
    )
    context = {"version": version, "level_set": level_set, "board": board, "tables": tables}
    context["versions"] = version.edition.level_sets.filter(task_name=task).order_by("last_version")
    return render(request, "leaderboards/board.html", context)


@require_safe
def export(request: HttpRequest, edition: str, task: str, kind: str, protocol: str = "") -> HttpResponse:
    version, level_set = selectors.find_level_set(request, edition, task)
    data = board_data(version, requested_board(request, level_set, protocol))
    filename = f"{edition}-v{version.number}-{task}{protocol and '-'}{protocol}.{kind}"
    if kind == "csv":
        return csv_attachment(csv_rows(data), filename)
    return attachment(json.dumps(data, indent=2), filename, "application/json")
