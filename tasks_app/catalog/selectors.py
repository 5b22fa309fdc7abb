"""Finding editions and levels. A miss is a 404 that says what was not found."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from django.db.models import F, Q, prefetch_related_objects
from django.http import Http404, HttpRequest

import scoring
from scoring.core.benchmarks import BENCHMARKS, STANDING, Benchmark
from scoring.datasets.subsets import LITE
from tasks_app.catalog.models import Edition, EditionVersion, Level, LevelSet, Subset
from tasks_app.common.queries import one_or_none


def current_versions() -> list[EditionVersion]:
    """`bare_current_versions`, with the tasks of them all fetched in one query."""
    versions = bare_current_versions()
    prefetch_related_objects(versions, "level_sets")
    return versions


def bare_current_versions() -> list[EditionVersion]:
    """The current version of every edition: the benchmarks in their usual order, then the rest by name."""
    versions = EditionVersion.objects.filter(number=F("edition__version"))
    order = {slug: place for place, slug in enumerate(BENCHMARKS)}
    return sorted(
        versions.select_related("edition"),
        key=lambda version: (order.get(version.edition.slug, len(order)), version.edition.slug),
    )


def missing_benchmarks(versions: Iterable[EditionVersion]) -> list[Benchmark]:
    loaded = {version.edition.benchmark_slug for version in versions}
    return [benchmark for benchmark in STANDING if benchmark.slug not in loaded]


class NotLoaded(Http404):
    def __init__(self, benchmark: Benchmark) -> None:
        super().__init__(f"{benchmark.title} is not loaded on this site yet.")
        self.benchmark = benchmark


def find_version(slug: str, number: str | None = None) -> EditionVersion:
    """An edition's current version, or the one with the given number."""
    if not number or re.fullmatch("[0-9]{1,9}", number):
        versions = EditionVersion.objects.filter(edition__slug=slug, number=number or F("edition__version"))
        if version := one_or_none(versions.select_related("edition")):
            return version
    if edition := Edition.objects.filter(slug=slug).first():
        raise Http404(f"{edition} has no version '{number}'. The latest is {edition.version}.")
    if BENCHMARKS.get(slug) in STANDING:
        raise NotLoaded(BENCHMARKS[slug])
    raise Http404(f"There is no edition '{slug}'.")


def find_level_set(request: HttpRequest, edition: str, task: str) -> LevelSet:
    """What a route's edition and task name, in the version that the request asks for."""
    current = LevelSet.objects.filter(_is_current(edition, task)).select_related("edition")
    if not request.GET.get("version") and (level_set := one_or_none(current)):
        return level_set
    return find_in_version(request, edition, task)[1]


def find_in_version(request: HttpRequest, edition: str, task: str) -> tuple[EditionVersion, LevelSet]:
    return _with_task(find_version(edition, request.GET.get("version")), task)


def _is_current(edition: str, task: str, via: str = "") -> Q:
    """Finds the usual case in one query. `via` is the path to the level set."""
    fields = {"edition__slug": edition, "task_name": task, "last_version": F(f"{via}edition__version")}
    return Q(**{via + name: value for name, value in fields.items()})


def find_subset(edition: Edition, key: str | None) -> Subset | None:
    if not key:
        return None
    if subset := Subset.lite() if key == LITE else edition.subsets.filter(key=key).first():
        return subset
    raise Http404(f"{edition} has no subset '{key}'.")


def scored_version(request: HttpRequest, edition: str) -> EditionVersion:
    """The version that a page of figures asks for, narrowed to its `subset`."""
    version = find_version(edition, request.GET.get("version"))
    if (subset := find_subset(version.edition, request.GET.get("subset"))) and version.edition.sealed:
        raise Http404("A sealed edition has no figures on a subset, since those would give verdicts away.")
    return version.narrowed(subset)


def scored_level_set(request: HttpRequest, edition: str, task: str) -> tuple[EditionVersion, LevelSet]:
    return _with_task(scored_version(request, edition), task)


def _with_task(version: EditionVersion, task: str) -> tuple[EditionVersion, LevelSet]:
    for level_set in version.tasks:
        if level_set.task_name == task:
            return version, level_set
    raise Http404(f"{version.subset or version.edition} has no task '{task}'.")


def find_level(request: HttpRequest, edition: str, task: str, slug: str) -> Level:
    current = Level.objects.filter(_is_current(edition, task, "level_set__"), slug=slug)
    if not request.GET.get("version") and (
        level := one_or_none(current.select_related("level_set__edition"))
    ):
        return level
    _, level_set = find_in_version(request, edition, task)
    if level := one_or_none(level_set.levels.filter(slug=slug)):
        return level
    raise Http404(f"There is no {task} level '{slug}' in {level_set.edition}.")


def facet_counts(facets: Iterable[Mapping[str, str]], key: str) -> dict[str, int]:
    """How many levels have each value of a facet, with numbers in their natural order."""
    counts = Counter(level[key] for level in facets if key in level)
    return {value: counts[value] for value in sorted(counts, key=_natural)}


def _natural(text: str) -> list[str]:
    return [part.zfill(9) if part.isdigit() else part for part in re.split("([0-9]+)", text)]


class StoredLevels(Mapping[str, scoring.Level]):
    """A level set as `scoring` wants it. Ids are cheap; records are read only if a level is asked for."""

    def __init__(self, level_set: LevelSet) -> None:
        self.level_set = level_set
        self.rows = {
            row.slug: row
            for row in level_set.levels.values_list(
                "slug", "pk", "unranked_reason", "withdrawn_reason", named=True
            )
        }

    def __getitem__(self, slug: str) -> scoring.Level:
        return self._levels[slug].problem

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def _levels(self) -> dict[str, Level]:
        return {level.slug: level for level in self.level_set.levels.all()}
