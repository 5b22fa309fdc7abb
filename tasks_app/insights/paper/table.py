"""The table that an address asks for, from the site's entries."""

from collections.abc import Iterator
from functools import cached_property

from django.http import HttpRequest

from scoring.core.benchmarks import STANDING
from scoring.core.values import listed, quoted
from scoring.datasets.subsets import LITE
from scoring.reports.table import DEFAULT_EXTRAS, EXTRAS, HEADLINE_ONLY, MAX_ROWS, PaperTable
from scoring.reports.tabulate import Entrant, Levels, Part, tabulate
from scoring.stats.headline import Headline
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.catalog.selectors import current_versions, scored_version
from tasks_app.insights.entries import RefusalError, chosen_rows, source_of
from tasks_app.leaderboards.boards import human_baseline
from tasks_app.leaderboards.ranking import Ranking, Row, gather, in_tables
from tasks_app.submissions.models import Run, Submission

Model = tuple[int | None, str]
"""An uploader, and a `model_key`."""


class RequestedTable:
    """`entry` chooses its rows, `show` its columns and rows for reference, and `also` a second benchmark."""

    def __init__(self, request: HttpRequest, edition: str) -> None:
        self.request, self.version = request, scored_version(request, edition)
        self.extras = [name for value in request.GET.getlist("show") for name in value.split(",") if name]
        self.extras = self.extras or list(DEFAULT_EXTRAS)
        if unknown := [name for name in self.extras if name not in (*EXTRAS, HEADLINE_ONLY)]:
            raise RefusalError(f"A table cannot show {quoted(unknown[0])}. It can show {listed(EXTRAS)}.")
        self.versions = [self.version]
        if also := request.GET.get("also"):
            if not (self.partner and self.partner.edition.slug == also):
                raise RefusalError(
                    f"A table of these {self.version.edition} levels cannot also hold {quoted(also)}."
                )
            self.versions.append(self.partner.narrowed(self.version.subset))
        self.rankings = [Ranking.of_edition(version) for version in self.versions]
        self.level_sets = [each for ranking in self.rankings for each in ranking.level_sets]

    @cached_property
    def partner(self) -> EditionVersion | None:
        """The other published benchmark, if this is one. A named subset has levels of one edition alone."""
        published = {each.slug for each in STANDING if each.url}
        edition, subset = self.version.edition, self.version.subset
        if edition.slug not in published or edition.sealed or (subset and subset.key != LITE):
            return None
        others = (each for each in current_versions() if each.edition.slug in published - {edition.slug})
        return next((each for each in others if not each.edition.sealed), None)

    @cached_property
    def best(self) -> list[Row]:
        """The first benchmark's leading public rows, then those of models that entered only the second."""
        rows: list[Row] = []
        for ranking in self.rankings:
            earlier = set(map(_model, rows))
            rows += [row for table in ranking.tables for row in table.rows if _model(row) not in earlier]
        return rows[:MAX_ROWS]

    @cached_property
    def own(self) -> list[Row]:
        """A row for each of the visitor's latest entries."""
        latest = Submission.objects.authored_by(self.request.user).filter(runs__level_set__in=self.level_sets)
        runs = self._runs_of(list(latest.distinct()[:MAX_ROWS]))
        entries = dict.fromkeys(run.submission_id for run in runs)
        return [
            gather((run for run in runs if run.submission_id == pk), self.level_sets)[-1] for pk in entries
        ]

    @cached_property
    def chosen(self) -> list[Row]:
        if rows := chosen_rows(self.request, self.level_sets, 0, MAX_ROWS) or self.best:
            return rows
        raise RefusalError("This edition has no public entries yet, so there is no table to make.")

    @cached_property
    def runs(self) -> list[list[Run]]:
        """Each row's. With two benchmarks, one that a row lacks is filled from the same uploader's model."""
        found = [list(row.present) for row in self.chosen]
        for ranking in self.rankings if len(self.rankings) > 1 else ():
            lacking = [
                (row, runs) for row, runs in zip(self.chosen, found, strict=True) if not _on(runs, ranking)
            ]
            authored = Submission.objects.authored_by(self.request.user)
            namesakes = (Submission.objects.public() | authored).filter(
                model_key__in=[row.submission.model_key for row, _ in lacking]
            )
            spare = _on(self._runs_of(list(namesakes)), ranking)
            for row, runs in lacking:
                # A public row stays public.
                is_public = all(run.submission.is_public for run in row.present)
                same = [
                    run
                    for run in spare
                    if _model(run) == _model(row) and run.submission.is_public >= is_public
                ]
                if rows := gather(same, ranking.level_sets):
                    runs += min(rows, key=lambda each: (each.protocol, each.place)).present
        return found

    @property
    def submissions(self) -> set[Submission]:
        return {run.submission for runs in self.runs for run in runs}

    @cached_property
    def table(self) -> PaperTable:
        entrants = [Entrant({run.level_set.task_name: run for run in runs}) for runs in self.runs]
        arena = Ranking.of_arena(self.versions) if len(self.versions) > 1 else None
        rankings = [*self.rankings, *filter(None, [arena])]
        for ranking in rankings:
            for place, headline in self._headlines(ranking):
                entrants[place].headlines[ranking.key] = headline
        parts = [
            Part(
                source_of(version, ranking.level_sets),
                list(map(self._levels, ranking.level_sets)),
                version.edition.sealed,
            )
            for version, ranking in zip(self.versions, self.rankings, strict=True)
        ]
        measured = rankings if "people" in self.extras else []
        people = {each.key: found for each in measured if (found := each.empty_table().people)}
        return {
            **tabulate(parts, entrants, self.extras, people),
            "site": self.request.build_absolute_uri("/"),
        }

    def _headlines(self, ranking: Ranking) -> Iterator[tuple[int, Headline]]:
        """As on the overview, with the place of each row that has one."""
        by_levels = [{run.level_set: run for run in runs} for runs in self.runs]
        rows = [Row(ranking.level_sets, list(map(runs.get, ranking.level_sets))) for runs in by_levels]
        in_tables([row for row in rows if row.present], ranking.formula, ranking.level_sets)
        return ((place, row.headline) for place, row in enumerate(rows) if row.headline)

    def _levels(self, level_set: LevelSet) -> Levels:
        human = human_baseline(level_set) if "people" in self.extras else None
        people = Headline(human.figures.rate, human.figures.interval) if human and human.figures else None
        return Levels(
            level_set.task, level_set.ranked_facets, level_set.counted_mask, level_set.chance, people
        )

    def _runs_of(self, submissions: list[Submission]) -> list[Run]:
        level_sets = {level_set.pk: level_set for level_set in self.level_sets}
        scored = Run.objects.scored().filter(submission__in=submissions, level_set__in=level_sets)
        runs = list(scored.select_related("submission__owner"))
        for run in runs:
            run.level_set = level_sets[run.level_set_id]
        return runs


def _model(entry: Row | Run) -> Model:
    return entry.submission.owner_id, entry.submission.model_key


def _on(runs: list[Run], ranking: Ranking) -> list[Run]:
    return [run for run in runs if run.level_set in ranking.level_sets]
