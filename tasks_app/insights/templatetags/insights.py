from collections.abc import Iterable

from django import template
from django.template import RequestContext
from django.urls import reverse

from scoring.core import values
from scoring.reports import citing, formats
from scoring.reports.table import Cell, Column, Row
from tasks_app.catalog.models import Level, LevelSet
from tasks_app.insights import entries, standing
from tasks_app.insights.comparison import Comparison
from tasks_app.insights.grid import Grid, Subset
from tasks_app.submissions.models import Run

register = template.Library()

register.filter(entries.entry_value)
register.filter(entries.levels_url)
register.filter(formats.cell_parts)
register.filter(values.listed)
register.simple_tag(standing.standings)


@register.filter
def cell_in(row: Row, column: Column) -> Cell | None:
    return row["cells"].get(column["key"])


@register.simple_tag(takes_context=True)
def citation(context: RequestContext, runs: list[Run]) -> dict[str, str]:
    """For an entry's scored runs: its `methods` paragraph and its `bibtex`."""
    source = entries.source_of(runs[0].submission.version, [run.level_set for run in runs])
    return {
        "methods": citing.methods(source, {run.level_set.task.title: run for run in runs}),
        "bibtex": citing.bibtex([source], context.request.build_absolute_uri("/")),
    }


@register.filter
def model_url(name: str) -> str:
    return reverse("insights:models", query={"name": name})


@register.filter
def comparison_url(comparison: Comparison) -> str:
    ids = [str(contender.run.submission_id) for contender in comparison.contenders]
    return entries_url(comparison.level_set, "insights:compare", ids)


@register.simple_tag
def entries_url(level_set: LevelSet, view: str, entry: object, **query: object) -> str:
    """Always with the version, so that the address outlasts new levels."""
    return level_set.url(view, entry=entry, version=level_set.last_version, **query)


@register.filter
def facet_values(level: Level) -> Iterable[str]:
    return [level.facets.get(key, "–") for key in level.level_set.task.facets]


@register.simple_tag
def subset(grid: Grid, solved: str, missed: str) -> Subset:
    return grid.subset(solved, missed)


@register.filter
def points(difference: float) -> str:
    """A difference of rates in percentage points, with its sign."""
    return f"{difference * 100:+z.1f}".replace("-", "−")


@register.filter
def about_zero(difference: float, axis_end: float) -> str:
    """Where a difference lies on an axis that has 0 in the middle, as an SVG length."""
    return f"{(1 + difference / axis_end) / 2:.2%}"


@register.filter
def p_value(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"
