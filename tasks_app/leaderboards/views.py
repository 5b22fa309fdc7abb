import json

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from scoring.drawing.charts import FILE_WIDTH, as_file
from scoring.registry import PUBLISHED
from scoring.stats.protocols import SCHEMATIC
from tasks_app.catalog import selectors
from tasks_app.catalog.export import csv_rows
from tasks_app.common.attachments import attachment, chart_attachment, csv_attachment
from tasks_app.leaderboards.boards import is_set, requested_board
from tasks_app.leaderboards.export import board_json
from tasks_app.leaderboards.home import answers, cards, home_stamp, rankings, requested_rankings
from tasks_app.leaderboards.overview import group_cells, paper_groups
from tasks_app.leaderboards.ranking import Ranking
from tasks_app.leaderboards.ranking_chart import ranking_chart
from tasks_app.leaderboards.stamps import cached, stamp

SHOWN = 100  # rows of a table, unless all are asked for


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    versions = selectors.current_versions()
    choices = requested_rankings(request, versions)

    def build() -> str:
        leading = answers(choices)
        editions = [(version, cards(version, leading)) for version in versions]
        shown = {
            "answers": leading,
            "rankings": rankings(versions),
            "editions": editions,
            "puzzle": next(
                (each for _, tasks in editions for each in tasks if each.level_set.is_playable), None
            ),
        }
        return render_to_string("leaderboards/_home.html", shown)

    context = {
        "figures": cached(["home", home_stamp(choices, versions)], build),
        "missing": selectors.missing_benchmarks(versions),
    }
    return render(request, "leaderboards/home.html", context)


@require_safe
def chart(request: HttpRequest, kind: str) -> HttpResponse:
    versions = selectors.current_versions()
    choices = requested_rankings(request, versions)

    def build() -> bytes:
        return as_file(ranking_chart(answers(choices)[0]), kind)

    picture = cached([kind, home_stamp(choices, versions)], build)
    return chart_attachment(picture, "ranking", kind)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    versions = selectors.bare_current_versions()
    return redirect(versions[0].edition if versions else "leaderboards:home")


@require_safe
def overview(request: HttpRequest, edition: str) -> HttpResponse:
    try:
        version = selectors.scored_version(request, edition)
    except selectors.NotLoaded as missing:
        unloaded = {"benchmark": missing.benchmark, "published": PUBLISHED.get(missing.benchmark.slug)}
        return render(request, "leaderboards/overview.html", unloaded)
    ranking = Ranking.of_edition(version, hosted_only=is_set(request, "hosted"))

    def build() -> str:
        groups = paper_groups(ranking.level_sets)
        by_group = [
            (table, [(row, group_cells(row, groups)) for row in table.rows[:SHOWN]])
            for table in ranking.tables
            if groups and table.protocol.venue != SCHEMATIC
        ]
        shown = {"ranking": ranking, "edition": version.edition, "groups": groups, "by_group": by_group}
        return render_to_string("leaderboards/_overview_tables.html", shown | {"shown": SHOWN})

    context = {
        "version": version,
        "benchmark": version.edition.benchmark,
        "published": PUBLISHED.get(version.edition.benchmark_slug),
        "ranking": ranking,
        "least_verified": min(version.tasks, key=lambda level_set: level_set.verified, default=None),
        "tables": cached(["overview", edition, ranking.hosted_only, stamp(version.tasks)], build),
    }
    return render(request, "leaderboards/overview.html", context)


@require_safe
def board(request: HttpRequest, edition: str, task: str, protocol: str = "") -> HttpResponse:
    version, level_set = selectors.scored_level_set(request, edition, task)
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
    version, level_set = selectors.scored_level_set(request, edition, task)
    data = json.loads(board_json(version, requested_board(request, level_set, protocol)))
    filename = (
        f"{edition}-v{version.number}-{'-'.join(filter(None, [task, protocol, data['subset']]))}.{kind}"
    )
    if kind == "csv":
        return csv_attachment(csv_rows(data), filename)
    return attachment(json.dumps(data, indent=2), filename, "application/json")


@require_safe
def cost_chart(request: HttpRequest, edition: str, task: str, kind: str) -> HttpResponse:
    """Of the table that the address names by its title, or else of the first that has one."""
    version, level_set = selectors.scored_level_set(request, edition, task)
    board, title = requested_board(request, level_set), request.GET.get("table")

    def build() -> bytes:
        for table in board.tables:
            if table.cost_chart and title in (None, table.protocol.title):
                return as_file(table.cost_chart.drawing(FILE_WIDTH), kind)
        raise Http404("No ranked model of this table has both a price and counts of tokens.")

    picture = board.cached(f"cost {kind} {title}", build)
    return chart_attachment(picture, f"{edition}-v{version.number}-{task}-cost", kind)
