"""The practice edition: levels from our own generators, the same on every machine."""

from collections.abc import Iterable, Iterator
from random import Random

from scoring.core.level import Level
from scoring.core.task import Baseline, Task
from scoring.core.values import Record
from scoring.datasets.dataset import Dataset
from scoring.registry import TASKS

SEED = "practice"


def practice_tasks() -> list[Task]:
    return [task for task in TASKS.values() if task.practice]


def practice_dataset(tasks: Iterable[Task] | None = None) -> Dataset:
    data = Dataset()
    for task in practice_tasks() if tasks is None else tasks:
        for record in task.practice.generate(SEED, task.practice.count) if task.practice else ():
            data.add(task, record, f"the {task.name} generator")
    return data


def baselines_of(task: Task) -> dict[str, Baseline]:
    """A task's built-in baselines, by the names under which they appear on boards."""
    if not task.practice:
        return {}
    return {
        "Random": task.practice.random,
        "Heuristic": task.practice.heuristic,
        "Solver": task.practice.solver,
    }


def baseline_answer(baseline: Baseline, level: Level) -> Record:
    """The same on every machine."""
    return baseline.answer(level, Random(f"{SEED}/baseline/{level.task}/{level.id}"))


def baseline_lines(baseline: Baseline, levels: Iterable[Level]) -> Iterator[Record]:
    """A baseline's answers, as the lines of a prediction file."""
    for level in levels:
        yield {"task": level.task, "id": level.id, "answer": baseline_answer(baseline, level)}
