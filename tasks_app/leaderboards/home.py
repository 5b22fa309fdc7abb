"""What the home page shows: the widest ranking that has models, and a card for each task."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.http import Http404, HttpRequest

from scoring.core.benchmarks import Published
from scoring.datasets.subsets import LITE
from scoring.registry import PUBLISHED
from scoring.stats.headline import Headline
from scoring.stats.intervals import wilson
from tasks_app.catalog.covers import cover_of
from tasks_app.catalog.models import EditionVersion, LevelSet, Subset
from tasks_app.leaderboards.boards import published_runs_by_task
from tasks_app.leaderboards.ranking import Ranking, Row, Table
from tasks_app.leaderboards.stamps import stamp
from tasks_app.leaderboards.tables import in_tables
from tasks_app.submissions.models import Run

MODELS_SHOWN = 15
PUBLISHED_SHOWN = 8


class Line(NamedTuple):
    """A line of a ranking's chart."""

    name: str
    headline: Headline
    label: str = ""
    """What it is, if not a model that we scored."""
    row: Row | None = None


class Answer:
    """A ranking as the home page shows it: one table of models, beside people, the baselines and chance."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking

    @cached_property
    def table(self) -> Table:
        """The soundest in which a model has a figure, or else an empty one."""
        return next((table for table in self.ranking.tables if table.models), self.ranking.empty_table())

    @property
    def has_models(self) -> bool:
        entered = Run.objects.published().filter(submission__owner__isnull=False)
        exact = (each for each in reversed(self.ranking.level_sets) if each.task.is_exact)
        # Asked first, since it spares loading every run of a ranking that nobody has finished.
        return all(entered.filter(level_set=each).exists() for each in exact) and bool(self.table.models)

    @property
    def published(self) -> Published | None:
        return None if self.table.models or self.ranking.subset else PUBLISHED.get(self.ranking.key)

    @cached_property
    def baselines(self) -> list[Row]:
        rows = (row for table in self.ranking.tables for row in table.rows)
        return [row for row in rows if row.headline and row.submission.is_baseline]

    @cached_property
    def lines(self) -> list[Line]:
        """Best first."""
        rows = [*self.table.models[:MODELS_SHOWN], *self.baselines]
        lines = [
            Line(row.submission.model, row.headline, "built-in baseline" * row.submission.is_baseline, row)
            for row in rows
            if row.headline
        ]
        if self.table.people:
            lines.append(Line("People", self.table.people, "volunteers"))
        if published := self.published:
            name, _, size = published.groups[-1]
            lines += [
                Line(row.model, Headline(rate, wilson(rate * size, size)), "authors' figure")
                for row in published.rows[:PUBLISHED_SHOWN]
                for rate in [row.rates[name]]
            ]
        return sorted(lines, key=lambda line: -line.headline.score)

    @property
    def axis_end(self) -> float:
        highest = max((line.headline.interval.high for line in self.lines), default=1)
        return next(end for end in (0.25, 0.5, 0.75, 1) if end >= min(highest, 1))


def rankings(versions: list[EditionVersion]) -> list[Ranking]:
    """The widest first, each on all its levels and then, unless it is sealed, on `lite`."""
    lite = [version.narrowed(Subset.lite()) for version in versions if not version.edition.sealed]
    found = [
        *filter(None, map(Ranking.of_arena, (versions, lite))),
        *map(Ranking.of_edition, [*versions, *lite]),
    ]
    keys = list(dict.fromkeys(ranking.key for ranking in found))
    return sorted(found, key=lambda ranking: keys.index(ranking.key))


def requested_rankings(request: HttpRequest, versions: list[EditionVersion]) -> list[Ranking]:
    """Those that the `ranking` and the `subset` of a request leave to choose from."""
    key, subset, found = request.GET.get("ranking"), request.GET.get("subset") or None, rankings(versions)
    if key or subset:
        found = [each for each in found if key in (None, "", each.key) and (each.subset and LITE) == subset]
        if not found:
            raise Http404("This site has no such ranking, or none on that subset.")
    return found


def home_stamp(choices: list[Ranking], versions: list[EditionVersion]) -> list[object]:
    chosen = [(each.key, each.title, bool(each.subset)) for each in choices]
    return [chosen, stamp([level_set for version in versions for level_set in version.tasks])]


def answers(choices: list[Ranking]) -> list[Answer]:
    """The first ranking that has models. Until one has, the authors' rows and the built-in baselines."""
    candidates = list(map(Answer, choices))
    if leading := next((each for each in candidates if each.has_models), None):
        return [leading]
    if len(candidates) == 1:
        return candidates
    loaded = {each.ranking.key: each for each in reversed(candidates)}
    reported = [loaded.get(slug) or Answer(Ranking.of_benchmark(slug)) for slug in PUBLISHED]
    built_in = next((each for each in candidates if each not in reported and each.baselines), None)
    return [*reported, *filter(None, [built_in])]


@dataclass(frozen=True, slots=True)
class Card:
    level_set: LevelSet
    cover: str
    entries: int
    leader: Run | None
    """The board's first model. A built-in baseline is not one."""


def cards(version: EditionVersion, shown: list[Answer]) -> list[Card]:
    """One for each task. The runs that the rankings shown have loaded are not loaded again."""
    whole = [answer.ranking for answer in shown if not answer.ranking.subset]
    runs = {level_set: runs for ranking in whole for level_set, runs in ranking.runs.items()}
    runs |= published_runs_by_task([level_set for level_set in version.tasks if level_set not in runs])
    return [_card(level_set, runs[level_set]) for level_set in version.tasks]


def _card(level_set: LevelSet, published: list[Run]) -> Card:
    entries = [run for _, runs in in_tables(published) for run in runs]
    models = [run for run in entries if not (run.submission.is_baseline or run.is_doubted)]
    most = max((run.scores.earned for run in models), default=0)
    # Declaring a run complete does not lift it over one that earns more.
    leaders = (
        run
        for run in models
        if run.is_ranked and run.scores.earned and (run.scores.earned == most or not run.scores.is_partial)
    )
    return Card(level_set, cover_of(level_set), len(entries), next(leaders, None))
