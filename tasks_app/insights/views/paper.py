from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from scoring.reports.formats import FORMATS, as_latex, as_markdown
from scoring.reports.table import EXTRAS, MAX_ROWS, PaperTable, caption, groups
from tasks_app.accounts.authentication import SignedInRequest
from tasks_app.accounts.models import User
from tasks_app.common.attachments import attachment
from tasks_app.insights.entries import entry_value
from tasks_app.insights.models import FrozenTable
from tasks_app.insights.paper import freezing
from tasks_app.insights.paper.table import RequestedTable
from tasks_app.insights.views.refusals import explains_refusals

FROZEN_FORMATS = {kind: each for kind, each in FORMATS.items() if kind != "txt"}


@require_safe
@explains_refusals
def live(request: HttpRequest, edition: str, kind: str = "") -> HttpResponse:
    requested = RequestedTable(request, edition)
    if kind:
        return _download(requested.table, kind, link="")
    user = request.user if isinstance(request.user, User) else None
    context = {
        "version": requested.version,
        "requested": requested,
        "formats": FORMATS,
        "extras": EXTRAS,
        "unpublished": freezing.unshowable(requested.submissions, user, anonymous=False),
        "candidates": {entry_value(row): row for row in (*requested.chosen, *requested.own, *requested.best)},
        "chosen": [entry_value(row) for row in requested.chosen],
        "max_rows": MAX_ROWS,
        "earlier": requested.version.frozen_tables.filter(maker=user) if user else [],
    }
    return render(request, "insights/paper.html", context | _shown(requested.table, link=""))


@login_required
@require_POST
@explains_refusals
def freeze(request: SignedInRequest, edition: str) -> HttpResponse:
    requested = RequestedTable(request, edition)
    return redirect(freezing.freeze(request.user, requested, anonymous="anonymous" in request.POST))


@require_safe
def frozen(request: HttpRequest, pk: UUID, kind: str = "") -> HttpResponse:
    stored = FrozenTable.objects.select_related("version__edition", "maker").filter(pk=pk).first()
    if stored is None:
        raise Http404("There is no such frozen table.")
    table, link = freezing.thaw(stored), request.build_absolute_uri(stored.get_absolute_url())
    if kind:
        return _download(table, kind, link)
    context = {"frozen": stored, "version": stored.version, "formats": FROZEN_FORMATS}
    return render(request, "insights/frozen.html", context | _shown(table, link))


@login_required
@require_POST
def revoke(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """A public table stays, since a paper may cite it."""
    stored = get_object_or_404(request.user.frozen_tables, pk=pk, anonymous=True)
    stored.delete()
    messages.success(request, "The table is deleted, and its link no longer opens.")
    return redirect("submissions:mine")


def _shown(table: PaperTable, link: str) -> dict[str, object]:
    return {
        "table": table,
        "groups": groups(table),
        "caption": caption(table),
        "link": link,
        "latex": as_latex(table, link),
        "markdown": as_markdown(table, link),
    }


def _download(table: PaperTable, kind: str, link: str) -> HttpResponse:
    name = "-".join(f"{source['edition']}-v{source['version']}" for source in table["sources"])
    _, content_type, write = FORMATS[kind]
    return attachment(write(table, link), f"{name}-table.{kind}", f"{content_type}; charset=utf-8")
