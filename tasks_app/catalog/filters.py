"""Narrowing a list of levels by the query string."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import Q
from django.http import HttpRequest, QueryDict

from tasks_app.catalog.models import LevelSet
from tasks_app.catalog.selectors import facet_counts, find_subset


@dataclass(frozen=True, slots=True)
class FacetFilter:
    key: str
    label: str
    counts: dict[str, int]
    chosen: str


def facet_filters(level_set: LevelSet, query: QueryDict) -> list[FacetFilter]:
    facets = list(level_set.levels.values_list("facets", flat=True))
    filters = [
        FacetFilter(key, label, facet_counts(facets, key), query.get(key, ""))
        for key, label in level_set.task.facets.items()
    ]
    return [facet for facet in filters if len(facet.counts) > 1 or facet.chosen]


def matching_levels(level_set: LevelSet, query: QueryDict, via: str = "") -> Q:
    """The levels that a query asks for. `via` is the path to the level, when filtering another model."""
    chosen = {key: query[key] for key in level_set.task.facets if query.get(key)}
    match = Q((f"{via}facets__contains", chosen)) if chosen else Q()
    if subset := find_subset(level_set.edition, query.get("subset")):
        match &= Q((f"{via}slug__in", subset.ids_in(level_set)))
    if words := query.get("q", "").strip():
        match &= Q((f"{via}slug__icontains", words)) | Q((f"{via}headline__icontains", words))
    return match


def kept_filters(request: HttpRequest, **changes: object) -> str:
    """The query string that carries a list's filters to one of its items, and on to that one's neighbours."""
    query = request.GET.dict() | {"page": None} | changes
    kept = urlencode({name: value for name, value in query.items() if value})
    return kept and f"?{kept}"
