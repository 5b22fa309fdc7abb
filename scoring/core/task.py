"""A task is a kind of problem with its own leaderboard. Each family describes its own as `Task`s."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, TypeVar

from scoring.core.benchmarks import Benchmark
from scoring.core.level import Level
from scoring.core.play import Play
from scoring.core.values import Record

T = TypeVar("T")


class Metric(StrEnum):
    """What a task's runs are ranked by."""

    PASS_RATE = "pass_rate"
    MEAN_SCORE = "mean_score"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


@dataclass(frozen=True, slots=True)
class Baseline:
    """A built-in strategy whose answers are scored like any upload."""

    method: str
    """A sentence that says what it does on this task."""
    answer: Callable[[Any, Random], Record]
    """Takes one of the task's levels. It may use only what a model is given."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Practice:
    """How a task makes levels of our own."""

    version: int
    """Raise it whenever the levels or a baseline change, so that sites load them again."""
    count: int
    generate: Callable[[str, int], Iterable[Record]]
    """Takes a seed and a count. Gives records, easiest first, with the ids `<task>-p001` and so on."""
    generate_one: Callable[[str, float], Record]
    """Takes a seed and a difficulty from 0 to 1. Gives one record, with the id `<task>-p001`."""
    random: Baseline
    heuristic: Baseline
    solver: Baseline


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    name: str
    title: str
    benchmark: Benchmark
    summary: str
    """One sentence for a card."""
    rules: tuple[str, ...]
    """The rules in a few sentences, for people."""
    rules_version: int
    """Raise it whenever a verdict could change."""
    read: Callable[[Record], Level]
    in_scenes: Callable[[Any, Mapping[str, Record] | None, float], Level] | None = None
    """Takes a level, scene records by key, and a reach in metres. Gives the level as played with them."""
    signature: frozenset[str] = frozenset()
    """Keys that only this task's records have, for datasets whose records do not name their task."""
    answer_example: Record
    """The form of an answer, for the submission guide."""
    facets: Mapping[str, str]
    """The key and the label of each way to split the levels. Boards show the first by default."""
    metric: Metric = Metric.PASS_RATE
    score_meaning: str
    """What the mean score measures, as a phrase."""
    chance: str = ""
    """The blind guess behind `Level.chance`, as a phrase."""
    caveat: str = ""
    """What a reader of the board must know about the task's flaws."""
    cost_ms: float = 0.2
    """Roughly what judging one answer takes, so that large uploads are cut into even jobs."""
    warm_up: Callable[[], object] | None = None
    """Loads whatever would slow a worker's first job."""
    viewer: str = ""
    """The custom element that plays `Page.replay`; its script and style sheet bear its name."""
    played_protocol: str = ""
    """For a task that is played step by step, the protocol of episodes played on our own pictures."""
    uses_reach: bool = False
    """Whether the agent's reach, a setting of the run, changes the task's difficulty."""
    twin: str = ""
    """The task whose level of the same id gives this one's away."""
    reasons_reveal: bool = False
    """Whether the sentence of a failed verdict holds part of the solution."""
    practice: Practice | None = None
    baselines: Mapping[str, Baseline] | None = None
    """For the published levels, by name, if those of `practice` do not work on them."""
    play: Play | None = None

    @property
    def is_exact(self) -> bool:
        """Whether we run it as its benchmark does, rather than in a light world of ours."""
        return self.in_scenes is None


def practice_id(task: str, index: int) -> str:
    """Unlike any published id, so that answers meant for one edition are never scored against another."""
    return f"{task}-p{index + 1:03}"


def grade_at(grades: Sequence[T], difficulty: float) -> T:
    """The one of some grades, easiest first, that a difficulty from 0 to 1 falls in."""
    return grades[min(int(difficulty * len(grades)), len(grades) - 1)]
