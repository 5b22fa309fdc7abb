from dataclasses import dataclass
from typing import Any

from django import template
from django.contrib.postgres.aggregates import ArrayAgg
from django.core.paginator import Page, Paginator
from django.template import RequestContext

from scoring.core.values import Record
from spatial_arena.settings import CHOSEN, Settings
from tasks_app.catalog.filters import kept_filters
from tasks_app.catalog.models import Level
from tasks_app.common.formatting import as_text
from tasks_app.submissions.models import Result, Run
from tasks_app.submissions.models.submissions import is_public
from tasks_app.submissions.selectors import KINDS, current_results

DEFAULTS = Settings().chosen()

register = template.Library()

VERDICTS_PER_PAGE = 20
LISTED = [  # what a row of a level's verdicts shows, or needs for its caveats
    *("status", "score", "reason", "prediction__repeat", "prediction__state", "prediction__level"),
    *(f"prediction__run__{name}" for name in ("level_set", "played", "vector", "efforts", "counts")),
    *(
        f"prediction__run__submission__{name}"
        for name in (
            *("model", "organisation", "owner__username", "origin", "settings", "tools", "visual_input"),
            *("reach", "verified", "cleared", "declared_complete"),
        )
    ),
]


@dataclass(frozen=True, slots=True)
class Kind:
    key: str
    label: str
    count: int


@register.filter
def kinds(run: Run) -> list[Kind]:
    """The ways in which a run's answers ended, in a fixed order."""
    return [Kind(key, label, count) for key, label in KINDS.items() if (count := run.tally.kinds.get(key))]


register.filter(Result.url_in)


@register.simple_tag(takes_context=True)
def result_url(context: RequestContext, result: Result | None) -> str:
    """The address of a result of the page's run, with the filters that led to this page."""
    if result is None:
        return ""
    repeat = result.prediction.repeat
    path = result.url_in(context["run"]).partition("?")[0]
    return path + kept_filters(context.request, repeat=repeat if repeat > 1 else None)


@register.simple_tag(takes_context=True)
def public_results(context: RequestContext, level: Level) -> Page[Result]:
    """Every public entry's verdict on a level, best first."""
    results = current_results().filter(is_public("prediction__run__submission__"), prediction__level=level)
    results = results.filter(
        prediction__run__level_set=level.level_set, prediction__run__counts__isnull=False
    )
    # The ids alone are sorted and counted, in one query. Only a page of them is then loaded.
    order = ("-score", "prediction__run__submission__model", "prediction")
    ids = results.aggregate(ids=ArrayAgg("pk", order_by=order, default=[]))["ids"]
    page: Page[Any] = Paginator(ids, VERDICTS_PER_PAGE).get_page(context.request.GET.get("page"))
    found = (
        Result.objects.select_related("prediction__run__submission__owner").only(*LISTED).in_bulk(list(page))
    )
    page.object_list = [found[pk] for pk in page if pk in found]
    for result in page:
        result.prediction.level, result.prediction.run.level_set = level, level.level_set
    return page


@register.filter
def as_settings(settings: Record) -> list[tuple[str, str]]:
    """The name and text of each setting that was set, those that a user chooses first."""
    told = []
    for name in dict.fromkeys([*CHOSEN, *settings]):
        match settings.get(name):
            case {"varies": list(values)}:
                told.append((name, "; ".join("unset" if each is None else as_text(each) for each in values)))
            case value if value not in (None, {}, DEFAULTS.get(name)):
                told.append((name, as_text(value)))
    return [("asked on" if name == "date" else name, text) for name, text in told]  # the entry has a date too
