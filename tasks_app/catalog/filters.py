"""Narrowing a list of levels by the query string."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.http import HttpRequest, QueryDict

from tasks_app.catalog.models import EditionVersion, Level, LevelSet
from tasks_app.catalog.selectors import facet_counts, find_subset

SEARCHED = ("slug", "headline", "cluster", "scene_key")
PUNCTUATION = ",.;:!?\"'“”"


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
    chosen = _chosen_facets(level_set, query)
    match = Q((f"{via}facets__contains", chosen)) if chosen else Q()
    if subset := find_subset(level_set.edition, query.get("subset")):
        match &= Q((f"{via}slug__in", subset.ids_in(level_set)))
    for word in _words(query):
        match &= Q(*((f"{via}{field}__icontains", word) for field in SEARCHED), _connector=Q.OR)
    return match


def kept_filters(request: HttpRequest, **changes: object) -> str:
    """The query string that carries a list's filters to one of its items, and on to that one's neighbours."""
    query = request.GET.dict() | {"page": None} | changes
    kept = urlencode({name: value for name, value in query.items() if value})
    return kept and f"?{kept}"


def listed_levels(version: EditionVersion, level_set: LevelSet, query: QueryDict) -> QuerySet[Level]:
    """A task's levels for its page. A search goes on through the other tasks, unless it is narrowed."""
    is_narrowed = query.get("subset") or _chosen_facets(level_set, query)
    searched = version.tasks if _words(query) and not is_narrowed else [level_set]
    levels = Level.objects.filter(matching_levels(level_set, query), level_set__in=searched)
    return levels.alias(elsewhere=~Q(level_set=level_set)).order_by("elsewhere", "level_set", "position")


def _chosen_facets(level_set: LevelSet, query: QueryDict) -> dict[str, str]:
    return {key: value for key in level_set.task.facets if (value := query.get(key))}


def _words(query: QueryDict) -> set[str]:
    return {word.strip(PUNCTUATION) or word for word in query.get("q", "").split()}
