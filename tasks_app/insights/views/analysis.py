from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from scoring.reports.comparison import MAX_COMPARED, lettered
from tasks_app.catalog.selectors import find_in_version
from tasks_app.insights.analysis import fields_of, hardest_first
from tasks_app.insights.chart import Chart
from tasks_app.insights.entries import Contender, chosen_runs, levels_url
from tasks_app.insights.failures import failed_levels, failure_kinds
from tasks_app.insights.views.refusals import explains_refusals
from tasks_app.leaderboards.boards import Board

HARDEST_PER_PAGE = 12
FAILURES_PER_PAGE = 50


@require_safe
@explains_refusals
def analysis(request: HttpRequest, edition: str, task: str, kind: str = "") -> HttpResponse:
    """Of the entries that the address names or else the best of one table, by default the soundest.

    With a `kind`, its chart alone, as a file.
    """
    version, level_set = find_in_version(request, edition, task)
    chosen, fields = chosen_runs(request, level_set, 0, MAX_COMPARED), fields_of(level_set)
    asked = (key for key in fields if key.title == request.GET.get("table"))
    key = chosen[0].protocol if chosen else next(asked, next(iter(fields), None))
    field = fields.get(key, []) if key else []
    contenders = lettered(chosen or field[:MAX_COMPARED])
    ranked = [contender for contender in contenders if contender.run.is_ranked]
    chart = Chart(Board(level_set, request.GET.get("by")), ranked, _results_url)
    if kind:
        return chart.download(kind)
    context = {
        "version": version,
        "level_set": level_set,
        "tables": list(fields),
        "table": key,
        "field_size": len(field),
        "is_chosen": bool(chosen),
        "is_mixed": len({run.protocol for run in chosen}) > 1,
        "contenders": contenders,
    }
    if not version.edition.sealed:
        hardest = hardest_first(level_set, field) if field else []
        context |= {
            "kinds": failure_kinds(contenders),
            "chart": chart,
            "page": Paginator(hardest, HARDEST_PER_PAGE).get_page(request.GET.get("page")),
            "unsolved": sum(not level.solvers for level in hardest),
        }
    return render(request, "insights/analysis.html", context)


@require_safe
@explains_refusals
def failures(request: HttpRequest, edition: str, task: str) -> HttpResponse:
    version, level_set = find_in_version(request, edition, task)
    if version.edition.sealed:
        raise Http404("Single levels’ results stay hidden while the edition is sealed.")
    (run,) = chosen_runs(request, level_set, 1, 1)
    for kind, _ in failure_kinds(lettered([run])):
        if kind.key == request.GET.get("kind"):
            page = Paginator(failed_levels(run, kind), FAILURES_PER_PAGE).get_page(request.GET.get("page"))
            context = {"level_set": level_set, "run": run, "kind": kind, "page": page}
            return render(request, "insights/failures.html", context)
    raise Http404("None of this entry’s answers failed in that way.")


def _results_url(contender: Contender, facets: dict[str, str]) -> str:
    return levels_url(contender.run, urlencode(facets))
