"""Models across several tasks, ranked by one figure: an edition's headline, or the Arena score."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

import numpy as np

import scoring
from scoring.core.benchmarks import ARENA_SCORE, BENCHMARKS, Formula
from scoring.stats.headline import Headline, Weights, headlines
from scoring.stats.human import joint_rate
from scoring.stats.intervals import Interval
from scoring.stats.protocols import REPLAYED, SCHEMATIC, Protocol, weakest
from scoring.stats.runs import pooled
from scoring.stats.scores import Scores
from scoring.stats.tally import Caveat
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.leaderboards.boards import human_baseline, published_runs_by_task
from tasks_app.leaderboards.tables import place_of_table
from tasks_app.play.baseline import HumanBaseline
from tasks_app.submissions.models import Run, Submission


@dataclass
class Row:
    """What one uploader has entered under one model's name."""

    level_sets: list[LevelSet]
    runs: list[Run | None]
    """One for each level set: the latest ranked run, else the latest of any kind."""
    headline: Headline | None = None
    """Set by its `Table`, if it is ranked on every task."""

    @cached_property
    def present(self) -> list[Run]:
        return [run for run in self.runs if run]

    @cached_property
    def submission(self) -> Submission:
        return max(self.present, key=lambda run: run.pk).submission

    @property
    def verified(self) -> bool:
        """One sound upload cannot vouch for the others."""
        return all(run.submission.verified for run in self.present)

    @property
    def caveats(self) -> list[Caveat]:
        """One of each kind that its runs have."""
        return list({caveat.label: caveat for run in self.present for caveat in run.caveats}.values())

    @cached_property
    def protocol(self) -> Protocol:
        """A row is only as sound as its weakest run."""
        return weakest(run.protocol for run in self.present)

    @property
    def place(self) -> tuple[float, ...]:
        """Sorts rows: those ranked on every task, then on all that they entered, then the partial ones."""
        if self.headline:
            return 0, -self.headline.score
        ranked = [run.scores.earned for run in self.present if run.is_ranked]
        return 1, len(ranked) < len(self.present), not ranked, -sum(ranked), -self.pooled.earned

    @cached_property
    def pooled(self) -> Scores:
        return pooled(self.runs, [level_set.counted_mask for level_set in self.level_sets])


def gather(runs: Iterable[Run], level_sets: list[LevelSet]) -> list[Row]:
    """A row for each uploader's model and ablation, and a second if its scenes were played in two ways."""
    models, uses_reach = defaultdict(list), any(each.task.uses_reach for each in level_sets)
    for run in sorted(runs, key=lambda run: (run.is_ranked, run.played, run.pk)):
        entry = run.submission
        models[entry.owner_id, entry.model_key, entry.variant, uses_reach and entry.reach].append(run)
    rows = []
    for own in models.values():
        scenes = {run for run in own if not run.level_set.task.is_exact}
        for played in sorted({run.played for run in scenes}) or [False]:
            best = {run.level_set_id: run for run in own if run not in scenes or run.played == played}
            rows.append(Row(level_sets, [best.get(level_set.pk) for level_set in level_sets]))
    return rows


class Table:
    """Rows of one protocol, best first. Built-in baselines get a figure and no rank: they are not models."""

    def __init__(
        self, protocol: Protocol, formula: Formula, rows: list[Row], level_sets: list[LevelSet]
    ) -> None:
        self.protocol, self.formula = protocol, formula
        sizes = {each: self._size(each) for each in level_sets}
        self.sizes = {each: size for each, size in sizes.items() if size}
        whole = [row for row in rows if self._scores(row)]
        for is_baseline in (False, True):
            alike = [row for row in whole if row.submission.is_baseline == is_baseline]
            found = headlines(formula, list(map(self._scores, alike)), [each.chance for each in self.sizes])
            for row, headline in zip(alike, found, strict=True):
                row.headline = headline._replace(rank=None) if is_baseline else headline
        self.rows = sorted(rows, key=lambda row: row.place)

    def _size(self, level_set: LevelSet) -> int:
        if self.protocol.venue != SCHEMATIC or level_set.task.is_exact:
            return level_set.counted_size
        return int((level_set.fair_to_play & level_set.counted_mask).sum())

    def _scores(self, row: Row) -> list[Scores]:
        """On each of the table's tasks. Empty unless the row is ranked on them all, on the same levels."""
        runs = [
            run for run in row.present if run.is_ranked and run.scores.total == self.sizes.get(run.level_set)
        ]
        return [run.scores for run in runs] if len(runs) == len(self.sizes) else []

    @property
    def size(self) -> int:
        return sum(self.sizes.values())

    @property
    def models(self) -> list[Row]:
        return [row for row in self.rows if row.headline and row.headline.rank]

    @cached_property
    def weights(self) -> Weights:
        return Weights.of(self.formula, [*self.sizes.values()], [each.chance for each in self.sizes])

    @property
    def chance(self) -> float:
        """A task with no blind guess counts 0."""
        return self.weights.figure([each.chance or 0 for each in self.sizes]) if self.sizes else 0

    @cached_property
    def baselines_of_people(self) -> dict[LevelSet, HumanBaseline]:
        """Empty unless people play every task as this table's models did."""
        exact = all(each.task.is_exact for each in self.sizes)
        if self.protocol.venue != (REPLAYED if exact else SCHEMATIC) or self.protocol.reach not in (0, 1):
            return {}
        found = {each: human for each in self.sizes if (human := human_baseline(each))}
        return found if len(found) == len(self.sizes) else {}

    @cached_property
    def people(self) -> Headline | None:
        """None until every task has its rate."""
        rates = [human.figures for human in self.baselines_of_people.values() if human.figures]
        if not rates or len(rates) < len(self.sizes):
            return None
        mean, interval = joint_rate(rates, self.weights.tasks)
        rate, low, high = (self.weights.figure(np.full(len(rates), each)) for each in (mean, *interval))
        return Headline(rate, Interval(low, high))

    @property
    def tasks_measured_on_people(self) -> int:
        return sum(bool(human.figures) for human in self.baselines_of_people.values())


def in_tables(rows: list[Row], formula: Formula, level_sets: list[LevelSet]) -> list[Table]:
    """Rank rows within each protocol. Tables in which a model has a figure come first."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.protocol].append(row)

    def place(table: Table) -> tuple[object, ...]:
        runs = (run for row in table.rows for run in row.present)
        return not any(row.pooled.earned for row in table.models[:1]), place_of_table(table.protocol, runs)

    return sorted((Table(key, formula, own, level_sets) for key, own in groups.items()), key=place)


class Ranking:
    """Nothing is computed until it is asked for."""

    def __init__(
        self, key: str, title: str, formula: Formula, level_sets: list[LevelSet], *, hosted_only: bool = False
    ) -> None:
        self.key, self.title, self.formula, self.hosted_only = key, title, formula, hosted_only
        self.level_sets = [level_set for level_set in level_sets if level_set.ranked_count]
        self.subset = level_sets[0].subset if level_sets else None

    @classmethod
    def of_edition(cls, version: EditionVersion, *, hosted_only: bool = False) -> "Ranking":
        edition = version.edition
        return cls(
            edition.slug, edition.title, edition.benchmark.formula, version.tasks, hosted_only=hosted_only
        )

    @classmethod
    def of_benchmark(cls, slug: str) -> "Ranking":
        """For one that is not loaded."""
        return cls(slug, BENCHMARKS[slug].title, BENCHMARKS[slug].formula, [])

    @classmethod
    def of_arena(cls, versions: Iterable[EditionVersion]) -> "Ranking | None":
        """None unless every exact task is loaded, in the edition that bears its benchmark's name."""
        exact = [
            level_set
            for version in versions
            for level_set in version.tasks
            if level_set.task.is_exact and level_set.task.benchmark.slug == version.edition.slug
        ]
        is_whole = len(exact) == sum(task.is_exact for task in scoring.TASKS.values())
        return cls("arena", "Arena", ARENA_SCORE, exact) if is_whole else None

    @property
    def query(self) -> str:
        """How the home page's address asks for it."""
        subset = {"subset": self.subset.key} if self.subset else {}
        return urlencode({"ranking": self.key} | subset) if self.level_sets else ""

    @cached_property
    def runs(self) -> dict[LevelSet, list[Run]]:
        return published_runs_by_task(self.level_sets, hosted_only=self.hosted_only)

    @cached_property
    def tables(self) -> list[Table]:
        runs = (run for runs in self.runs.values() for run in runs)
        return in_tables(gather(runs, self.level_sets), self.formula, self.level_sets)

    def empty_table(self) -> Table:
        """For people and chance, while no model has a figure."""
        return Table(Protocol(REPLAYED, 0), self.formula, [], self.level_sets)
