"""Prediction files judged on this machine, with the figures that a site would give them."""

from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from statistics import fmean

import numpy as np

import scoring
from scoring.core.benchmarks import ARENA_SCORE, PRACTICE, Benchmark, Formula
from scoring.core.run_settings import gathered_settings
from scoring.core.values import counted, listed
from scoring.datasets.dataset import levels_digest
from scoring.datasets.subsets import Facets, ranked_facets
from scoring.predictions import Options, Shelf, examine, files_on_disk
from scoring.reports.table import Source
from scoring.reports.tabulate import ARENA, Levels, Part
from scoring.stats.effort import Effort, Price
from scoring.stats.headline import Headline, headlines
from scoring.stats.protocols import Protocol, venue_of
from scoring.stats.runs import Credit, ScoredRun
from scoring.stats.tally import Caveat, Outcome, Tally, tally
from spatial_arena import options as shared
from spatial_arena.console import CommandError, say, tell_choices, tell_reading
from spatial_arena.progress import progress_bar
from spatial_arena.selection import candidates
from spatial_arena.settings import tagged, tags

Judged = list[tuple[scoring.Prediction, scoring.Verdict]]


class LocalRun(ScoredRun):
    def __init__(self, figures: Tally, protocol: Protocol, credit: Credit, price: Price | None) -> None:
        self._tally, self._protocol, self._credit, self._price = figures, protocol, credit, price

    @property
    def tally(self) -> Tally:
        return self._tally

    @cached_property
    def caveats(self) -> list[Caveat]:
        return self._tally.caveats()

    @property
    def protocol(self) -> Protocol:
        return self._protocol

    @property
    def credit(self) -> Credit:
        return self._credit

    @property
    def price(self) -> Price | None:
        return self._price


class Scorer:
    """A command's levels, narrowed to its subset, and whatever is scored on them."""

    def __init__(self, options: Namespace, paths: Sequence[str]) -> None:
        """`paths` are of datasets that have no task in common."""
        self._options, self.data = options, scoring.Dataset()
        self._benchmarks: dict[str, Benchmark] = {}
        self._names: dict[str, str] = {}
        self._chances: dict[str, float | None] = {}
        for path in paths:
            data = scoring.load(path, options.scenes, options.reach)
            if both := data.keys() & self.data.keys():
                raise CommandError(f"Both datasets hold {listed(sorted(both))}.")
            self.data.update(data)
            is_practice = path == PRACTICE.slug and not Path(path).exists()
            self._benchmarks |= {
                task: PRACTICE if is_practice else scoring.TASKS[task].benchmark for task in data
            }
            self._names |= dict.fromkeys(data, Path(path).expanduser().resolve().name)
        self._chosen = {task: set(levels) for task, levels in self.data.items()}
        if options.subset or options.limit:
            picked = shared.selection(options).pick(
                {task: candidates(each) for task, each in self.data.items()}
            )
            self._chosen = {task: set(ids) for task, ids in picked.items()}

    @cached_property
    def facets(self) -> dict[str, Facets]:
        """By task, those of the ranked levels that count, in the order of the runs' vectors."""
        return {
            task: ranked_facets(
                {id_: level for id_, level in self.data[task].items() if id_ in self._chosen[task]}
            )
            for task in scoring.TASKS
            if task in self.data
        }

    def judge(self, files: Sequence[str]) -> Judged:
        """Read one model's files, saying how, and judge the rows that lie in the subset."""
        options = self._options
        choices = Options(
            task=options.task,
            id_column=options.id_column,
            reply_column=options.reply_column,
            model=options.source_model,
        )
        reading = examine(files_on_disk(files), self.data, choices, shelf=Shelf())
        if reading.problems:
            raise scoring.InputError(*reading.problems)
        skipped = [(file.file, file.reason) for file in reading.skipped]
        tell_choices(map(asdict, reading.files), asdict(reading.example) if reading.example else None)
        tell_reading(skipped, Counter(each.reason for each in reading.dropped), reading.warnings)
        if not (rows := [row for row in reading.rows if row.id in self._chosen[row.task]]):
            raise CommandError("The files answer none of the subset’s levels.")
        if len(rows) < len(reading.rows):
            say(f"Left out {counted(len(reading.rows) - len(rows), 'answer')} to levels outside the subset.")
        return [
            (row, row.judge(self.data[row.task][row.id]))
            for row in progress_bar(rows, unit="answer", delay=1)
        ]

    def runs(self, judged: Judged, model: str = "", price: Price | None = None) -> dict[str, LocalRun]:
        """By task."""
        by_task: dict[str, Judged] = defaultdict(list)
        for row, verdict in judged:
            by_task[row.task].append((row, verdict))
        return {task: self._run(task, by_task[task], model, price) for task in self.facets if task in by_task}

    def _run(self, name: str, judged: Judged, model: str, price: Price | None) -> LocalRun:
        task, levels, rows = scoring.TASKS[name], self.data[name], [row for row, _ in judged]
        clusters = {level_id: levels[level_id].cluster for level_id in self.facets[name]}
        figures = tally(clusters, [_outcome(*each, levels[each[0].id]) for each in judged], task.metric)
        venue = venue_of(task, figures.evidence, played=any(row.played for row in rows))
        reach = (rows[0].reach or self._options.reach) if task.uses_reach else 0
        settings = gathered_settings(row.settings for row in rows)
        credit = Credit(tagged(model, tags(settings)), task.rules_version, settings)
        return LocalRun(figures, Protocol(venue, reach), credit, price)

    def tasks_of(self, benchmark: Benchmark) -> list[str]:
        return [
            task for task, facets in self.facets.items() if facets and self._benchmarks[task] == benchmark
        ]

    def benchmarks_of(self, tasks: Sequence[str]) -> list[Benchmark]:
        return list(dict.fromkeys(self._benchmarks[task] for task in self.facets if task in tasks))

    def headlines(self, runs: Mapping[str, ScoredRun]) -> dict[str, tuple[Formula, Headline]]:
        """By benchmark, and then the Arena score. Each needs a ranked run on every one of its tasks."""
        figures = {each.slug: (each.formula, self.tasks_of(each)) for each in self.benchmarks_of(list(runs))}
        if len(figures) > 1:
            figures[ARENA] = ARENA_SCORE, [name for name, task in scoring.TASKS.items() if task.is_exact]
        found = {}
        for key, (formula, tasks) in figures.items():
            if tasks and all(task in runs and runs[task].is_ranked for task in tasks):
                chances = [self._chance(task) if formula.rescales else None for task in tasks]
                found[key] = formula, headlines(formula, [[runs[task].scores for task in tasks]], chances)[0]
        return found

    def part(self, benchmark: Benchmark, *, with_chance: bool) -> Part:
        tasks = [
            Levels(
                scoring.TASKS[task],
                self.facets[task],
                np.ones(len(self.facets[task]), dtype=bool),
                self._chance(task) if with_chance else None,
            )
            for task in self.tasks_of(benchmark)
        ]
        return Part(self.source(benchmark), tasks)

    def source(self, benchmark: Benchmark) -> Source:
        """Its digest is the one that a site gives the same levels."""
        tasks = [task for task in self.data if self._benchmarks[task] == benchmark]
        digests = sorted(levels_digest(self.data[task].values()) for task in tasks)
        subset, limit = self._options.subset, self._options.limit
        narrowing = [subset and Path(subset).name, limit and f"first {limit} of each task"]
        return Source(
            edition=benchmark.slug,
            title=benchmark.title,
            benchmark=benchmark.slug,
            version=None,
            digest=sha256("".join(digests).encode()).hexdigest(),
            source=listed(dict.fromkeys(self._names[task] for task in tasks)),
            verified=benchmark == PRACTICE,
            licence=benchmark.licence,
            citation=benchmark.citation,
            subset=", ".join(filter(None, narrowing)) or None,
        )

    def _chance(self, task: str) -> float | None:
        """On all the ranked levels, as on a site. It takes seconds, so it is worked out once."""
        if task not in self._chances:
            ranked = (level for level in self.data[task].values() if not level.unranked_reason)
            known = [chance for level in ranked if (chance := level.chance()) is not None]
            self._chances[task] = fmean(known) if known else None
        return self._chances[task]


def effort_of(row: scoring.Prediction, verdict: scoring.Verdict) -> Effort:
    return Effort.of(row.input_tokens, row.output_tokens, verdict.detail, len(row.transcript))


def fault_in(judged: Judged) -> str | None:
    """A sentence, if our own rules broke on an answer. Such a verdict is never a score."""
    faulty = (row for row, verdict in judged if verdict.is_fault)
    return next((f"The scorer broke on {row.task} {row.id}, so there is no score." for row in faulty), None)


def _outcome(row: scoring.Prediction, verdict: scoring.Verdict, level: scoring.Level) -> Outcome:
    return Outcome(
        *(row.id, verdict.status, verdict.score, verdict.efficiency, verdict.evidence),
        *(row.state, row.claimed, row.suspect),
        copied=level.repeats_reference(row.answer_in(level)) if verdict.passed else None,
        cross_checked="replay_agrees" in verdict.detail,
        replay_agrees=verdict.detail.get("replay_agrees"),
        effort=effort_of(row, verdict),
    )
