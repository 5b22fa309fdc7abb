"""From models' runs on one benchmark or several to a table for a paper."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from scoring.core.benchmarks import ARENA_SCORE, BENCHMARKS, Formula, Published
from scoring.core.task import Metric, Task
from scoring.core.values import listed
from scoring.datasets.subsets import Facets
from scoring.registry import PUBLISHED
from scoring.reports.citing import methods
from scoring.reports.table import FOR_REFERENCE, Cell, Column, Kind, PaperTable, Row, Source
from scoring.stats.headline import Headline, Weights, group_levels
from scoring.stats.protocols import Protocol, weakest
from scoring.stats.runs import ScoredRun, group_cells, pooled
from scoring.stats.scores import Mask, Scores

ARENA = "arena"
"""The key of the Arena score, beside the editions' own."""
_HEADLINE = "_headline"
NOTES = {
    "efficiency": (
        "Step efficiency (SE) is the reference steps over the steps taken, on passed episodes. "
        "Steps and invalid actions are means for an episode."
    ),
    "cost": "Tokens and cost are means for a level, in US dollars at the prices that the entrants state.",
    "people": (
        "People are volunteers’ first tries at levels assigned to them. "
        "Where a cell is marked “other view”, they saw more than a model in the benchmark’s own setting."
    ),
    "chance": "Chance is a blind guess on all of a task’s levels. A task without one counts 0.",
}


@dataclass(frozen=True)
class Levels:
    """One task's ranked levels, in the order of its runs' vectors."""

    task: Task
    facets: Facets
    counted: Mask
    chance: float | None = None
    people: Headline | None = None


@dataclass(frozen=True)
class Part:
    """An edition's share of a table."""

    source: Source
    tasks: Sequence[Levels]
    sealed: bool = False

    @property
    def key(self) -> str:
        return self.source["edition"]

    @property
    def formula(self) -> Formula:
        return BENCHMARKS[self.source["benchmark"]].formula

    @property
    def published(self) -> Published | None:
        return PUBLISHED.get(self.source["benchmark"])

    @cached_property
    def groups(self) -> dict[str, Mask]:
        """The levels in each column of its benchmark's paper, less the last, which is the headline."""
        if self.sealed or not self.published:
            return {}
        facets = [
            facets if counts else {}
            for levels in self.tasks
            for facets, counts in zip(levels.facets.values(), levels.counted, strict=True)
        ]
        found = group_levels(self.published, facets)
        return {name: levels for name, levels in found.items() if name != self.published.groups[-1].name}


@dataclass
class Entrant:
    """One model's runs, by task, and its headlines, by edition."""

    runs: dict[str, ScoredRun] = field(default_factory=dict)
    headlines: dict[str, Headline] = field(default_factory=dict)

    def protocols(self, parts: Sequence[Part]) -> dict[str, Protocol]:
        """On each edition that it entered, by the edition's title."""
        entered = {
            part.source["title"]: [run.protocol for run in self.on(part.tasks) if run] for part in parts
        }
        return {title: weakest(protocols) for title, protocols in entered.items() if protocols}

    def on(self, tasks: Sequence[Levels]) -> list[ScoredRun | None]:
        return [self.runs.get(levels.task.name) for levels in tasks]


def tabulate(
    parts: Sequence[Part],
    entrants: Sequence[Entrant],
    extras: Collection[str],
    people: Mapping[str, Headline] | None = None,
) -> PaperTable:
    """Rows keep their order within each protocol. `people` holds their headlines, by edition."""
    builder = _Builder(parts, extras, has_arena=any(ARENA in each.headlines for each in entrants))
    rows = [builder.row(entrant, heading) for heading, entrant in _under_headings(parts, entrants)]
    rows += builder.references(people or {})
    runs = [(task, run) for entrant in entrants for task, run in entrant.runs.items()]
    return PaperTable(
        sources=[part.source for part in parts],
        columns=builder.columns,
        rows=rows,
        notes=list(builder.notes()),
        rules=sorted({f"{task} {run.credit.rules_version}" for task, run in runs}),
    )


def _under_headings(parts: Sequence[Part], entrants: Sequence[Entrant]) -> Iterator[tuple[str, Entrant]]:
    """The soundest protocols come first. One that lacks an edition joins those that match it on the rest."""
    own = [entrant.protocols(parts) for entrant in entrants]
    widest_first = sorted(own, key=lambda each: (-len(each), [*each.values()]))
    joined = [next(group for group in widest_first if each.items() <= group.items()) for each in own]
    for group, entrant in sorted(
        zip(joined, entrants, strict=True), key=lambda pair: widest_first.index(pair[0])
    ):
        titles = (f"{title}: {each.title}" if len(parts) > 1 else each.title for title, each in group.items())
        yield ". ".join(titles), entrant


class _Builder:
    def __init__(self, parts: Sequence[Part], extras: Collection[str], *, has_arena: bool) -> None:
        self.parts, self.extras = parts, extras
        self.tasks = [levels for part in parts for levels in part.tasks]
        self.figures = {part.key: (part.formula, part.tasks) for part in parts}
        if has_arena:
            self.figures[ARENA] = ARENA_SCORE, [levels for levels in self.tasks if levels.task.is_exact]

    @property
    def columns(self) -> list[Column]:
        columns = [column for part in self.parts for column in self._columns_of(part)]
        if ARENA in self.figures:
            columns.append(Column(key=ARENA, title=ARENA_SCORE.name, kind="headline", levels=None))
        return columns

    def _columns_of(self, part: Part) -> Iterator[Column]:
        def summary(suffix: str, title: str, kind: Kind) -> Column:
            title = f"{part.source['title']} {title.lower()}" if len(self.parts) > 1 else title
            return Column(key=part.key + suffix, title=title, kind=kind, levels=None)

        for levels in part.tasks if "tasks" in self.extras else ():
            size = int(levels.counted.sum())
            yield Column(key=levels.task.name, title=levels.task.title, kind="task", levels=size)
        for name, group in self._groups(part).items():
            yield Column(
                key=f"{part.key}_{name.lower()}", title=name, kind="category", levels=int(group.sum())
            )
        yield summary(_HEADLINE, part.formula.name, "headline")
        if "efficiency" in self.extras and _stepwise(part):
            yield summary("_step_efficiency", "Step efficiency", "efficiency")
            yield summary("_steps", "Steps", "count")
            yield summary("_invalid_actions", "Invalid actions", "count")
        if "cost" in self.extras:
            yield summary("_tokens", "Tokens", "count")
            yield summary("_cost", "Cost", "cost")

    def _groups(self, part: Part) -> dict[str, Mask]:
        """The authors give no figure for a task, so their rows bring the categories with them."""
        return part.groups if "categories" in self.extras or "authors" in self.extras else {}

    def row(self, entrant: Entrant, heading: str) -> Row:
        cells = {task: self._run_cell(run) for task, run in entrant.runs.items()}
        cells |= {_headline_key(key): _headline_cell(each) for key, each in entrant.headlines.items()}
        for part in self.parts:
            cells |= self._category_cells(part, entrant)
            cells |= {
                key: Cell(value=value) for key, value in _efforts(part, entrant).items() if value is not None
            }
        credits = [run.credit for run in entrant.runs.values()]
        return Row(
            model=credits[-1].model,
            uploader=credits[-1].uploader,
            withdrawn=False,
            group=heading,
            submissions=sorted({credit.submission for credit in credits if credit.submission}),
            cells=cells,
            baseline=credits[-1].is_baseline,
            methods=[
                methods(part.source, runs)
                for part in self.parts
                if (
                    runs := {
                        each.task.title: run
                        for each, run in zip(part.tasks, entrant.on(part.tasks), strict=True)
                        if run
                    }
                )
            ],
        )

    def _run_cell(self, run: ScoredRun) -> Cell:
        cell = self._rate_cell(run.shown) if run.scores.judged else Cell(value=None)
        cell["submission"], cell["rules_version"] = run.credit.submission, run.credit.rules_version
        cell["coverage"], cell["partial"] = run.scores.coverage, run.is_partial
        cell["evidence"] = run.tally.evidence
        cell["caveats"] = [(caveat.label, str(caveat)) for caveat in run.caveats]
        return cell

    def _rate_cell(self, scores: Scores) -> Cell:
        cell = Cell(value=scores.rate, low=scores.interval.low, high=scores.interval.high)
        if "efficiency" in self.extras and scores.step_efficiency:
            cell["efficiency"] = scores.step_efficiency
        return cell

    def _category_cells(self, part: Part, entrant: Entrant) -> dict[str, Cell]:
        """A category is left empty unless the model is ranked on the tasks that hold its levels."""
        groups, counted = self._groups(part), [levels.counted for levels in part.tasks]
        found = group_cells(entrant.on(part.tasks), counted, list(groups.values()))
        return {
            f"{part.key}_{name.lower()}": self._rate_cell(cell.scores)
            for name, cell in zip(groups, found, strict=True)
            if not cell.is_partial
        }

    def references(self, people: Mapping[str, Headline]) -> Iterator[Row]:
        if "people" in self.extras:
            cells = {
                each.task.name: _peoples_cell(each.task, each.people) for each in self.tasks if each.people
            }
            cells |= {_headline_key(key): _headline_cell(each) for key, each in people.items()}
            yield _reference("People", FOR_REFERENCE, cells)
        if "chance" in self.extras:
            cells = {
                each.task.name: Cell(value=each.chance) for each in self.tasks if each.chance is not None
            }
            for key, (formula, tasks) in self.figures.items():
                chances = [levels.chance or 0 for levels in tasks]
                weights = Weights.of(formula, [int(levels.counted.sum()) for levels in tasks], chances)
                cells[_headline_key(key)] = Cell(value=weights.figure(chances))
            yield _reference("Chance", FOR_REFERENCE, cells)
        for part in self.parts if "authors" in self.extras else ():
            yield from self._authors_rows(part)

    def _authors_rows(self, part: Part) -> Iterator[Row]:
        if not (published := part.published):
            return
        *groups, whole = published.groups
        keys = {
            group.name: f"{part.key}_{group.name.lower()}" for group in groups if group.name in part.groups
        }
        if len(keys) == len(groups):  # or else our headline is on other levels than theirs
            keys[whole.name] = _headline_key(part.key)
        for row in published.rows:
            cells = {key: Cell(value=row.rates[name]) for name, key in keys.items()}
            for name, key in keys.items():
                if "efficiency" in self.extras and (efficiency := row.efficiencies[name]):
                    cells[key]["efficiency"] = efficiency
            yield _reference(row.model, f"Reported by the authors, on all {whole.size} levels", cells)

    def notes(self) -> Iterator[str]:
        yield from dict.fromkeys(formula.method for formula, _ in self.figures.values())
        if scored := [each.task.title for each in self.tasks if each.task.metric is Metric.MEAN_SCORE]:
            yield f"On {listed(scored)}, the rate is the mean score."
        yield from (note for extra, note in NOTES.items() if extra in self.extras)
        if "authors" in self.extras:
            yield from (part.published.source for part in self.parts if part.published)


def _headline_key(key: str) -> str:
    return key if key == ARENA else key + _HEADLINE


def _stepwise(part: Part) -> list[Levels]:
    return [levels for levels in part.tasks if levels.task.played_protocol]


def _efforts(part: Part, entrant: Entrant) -> dict[str, float | None]:
    """Means over the levels of a whole edition. One that lacked a task would not compare with the others."""

    def mean(tasks: Sequence[Levels], figure: str) -> float | None:
        runs = [run for run in entrant.on(tasks) if run and run.is_ranked]
        values = [run.cost if figure == "cost" else getattr(run.effort, figure) for run in runs]
        if not tasks or len(runs) < len(tasks) or None in values:
            return None
        return float(np.average(np.array(values), weights=[run.scores.total for run in runs]))

    episodes = _stepwise(part)
    figures = {"tokens": mean(part.tasks, "tokens"), "cost": mean(part.tasks, "cost")}
    figures |= {figure: mean(episodes, figure) for figure in ("steps", "invalid_actions")}
    if episodes and all(run and run.is_ranked for run in entrant.on(episodes)):
        scores = pooled(entrant.on(episodes), [levels.counted for levels in episodes])
        figures["step_efficiency"] = scores.step_efficiency
    return {f"{part.key}_{figure}": value for figure, value in figures.items()}


def _headline_cell(headline: Headline) -> Cell:
    return Cell(value=headline.score, low=headline.interval.low, high=headline.interval.high)


def _peoples_cell(task: Task, people: Headline) -> Cell:
    cell = _headline_cell(people)
    if not (task.play and task.play.comparable):
        cell["remark"] = "other view"
    return cell


def _reference(name: str, group: str, cells: dict[str, Cell]) -> Row:
    return Row(model=name, uploader="", withdrawn=False, group=group, submissions=[], cells=cells)
