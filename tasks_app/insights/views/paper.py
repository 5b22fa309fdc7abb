from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from tasks_app.accounts.authentication import SignedInRequest
from tasks_app.catalog.models import EditionVersion
from tasks_app.catalog.selectors import scored_version
from tasks_app.common.attachments import attachment, csv_attachment
from tasks_app.insights.entries import RefusalError, chosen_rows, entry_value
from tasks_app.insights.models import FrozenTable
from tasks_app.insights.paper import formats, freezing
from tasks_app.insights.paper.table import MOST_ROWS, PaperTable, caption, groups, paper_table
from tasks_app.insights.views.refusals import explains_refusals
from tasks_app.leaderboards.ranking import Ranking, Row

TEXT_FORMATS = {"tex": (formats.as_latex, "application/x-tex"), "md": (formats.as_markdown, "text/markdown")}


@require_safe
@explains_refusals
def live(request: HttpRequest, edition: str, kind: str = "") -> HttpResponse:
    version = scored_version(request, edition)
    ranking = Ranking.of_edition(version)
    rows = _rows(request, ranking)
    table = paper_table(version, rows)
    if kind:
        return _download(table, kind, link="")
    context = {
        "unpublished": freezing.unpublished(rows),
        "candidates": {entry_value(row): row for row in (*rows, *_best(ranking))},
        "chosen": [entry_value(row) for row in rows],
        "most_rows": MOST_ROWS,
        "earlier": version.frozen_tables.filter(maker=request.user) if request.user.is_authenticated else [],
    }
    return render(request, "insights/paper.html", context | _shown(version, table, link=""))


@login_required
@require_POST
@explains_refusals
def freeze(request: SignedInRequest, edition: str) -> HttpResponse:
    version = scored_version(request, edition)
    return redirect(freezing.freeze(request.user, version, _rows(request, Ranking.of_edition(version))))


@require_safe
def frozen(request: HttpRequest, pk: UUID, kind: str = "") -> HttpResponse:
    stored = FrozenTable.objects.select_related("version__edition").filter(pk=pk).first()
    if stored is None:
        raise Http404("There is no such frozen table.")
    table, link = freezing.thaw(stored), request.build_absolute_uri(stored.get_absolute_url())
    if kind:
        return _download(table, kind, link)
    return render(request, "insights/frozen.html", {"frozen": stored} | _shown(stored.version, table, link))


def _rows(request: HttpRequest, ranking: Ranking) -> list[Row]:
    if rows := chosen_rows(request, ranking.level_sets, 0, MOST_ROWS) or _best(ranking):
        return rows
    raise RefusalError("This edition has no public entries yet, so there is no table to make.")


def _best(ranking: Ranking) -> list[Row]:
    return [row for table in ranking.tables for row in table.rows][:MOST_ROWS]


def _shown(version: EditionVersion, table: PaperTable, link: str) -> dict[str, object]:
    return {
        "version": version,
        "table": table,
        "groups": groups(table),
        "caption": caption(table),
        "link": link,
        "latex": formats.as_latex(table, link),
        "markdown": formats.as_markdown(table, link),
    }


def _download(table: PaperTable, kind: str, link: str) -> HttpResponse:
    filename = f"{table['edition']}-v{table['version']}-table.{kind}"
    if kind not in TEXT_FORMATS:
        return csv_attachment(formats.as_csv_rows(table, link), filename)
    write, content_type = TEXT_FORMATS[kind]
    return attachment(write(table, link), filename, f"{content_type}; charset=utf-8")
