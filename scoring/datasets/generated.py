"""Fresh levels from a seed, singly or as an edition, and writing an edition out as a dataset."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from numbers import Integral, Real
from pathlib import Path

from scoring.core.level import Level
from scoring.core.problems import InputError, Problem
from scoring.core.task import Task, practice_id
from scoring.core.values import Record, listed, quoted
from scoring.drawing.png import to_png
from scoring.registry import TASKS


def generate(task: str, seed: int | str = 0, difficulty: float = 0.5) -> Level:
    """A fresh level that can be solved, at a difficulty from 0 to 1.

    The same arguments give the same level and id, and its id and random numbers are no edition's.
    Raises `InputError` for a task that has no generator, or a bad seed or difficulty.
    """
    if task not in TASKS or not (practice := TASKS[task].practice):
        names = listed(name for name, each in TASKS.items() if each.practice)
        raise InputError(Problem(f"There is no generator for {quoted(task)}, only for {names}."))
    if not isinstance(seed, Integral | str):
        raise InputError(Problem(f"The seed must be a whole number or text, not {quoted(seed)}."))
    if not isinstance(difficulty, Real) or not 0 <= float(difficulty) <= 1:
        raise InputError(Problem(f"The difficulty must be from 0 to 1, not {quoted(difficulty)}."))
    key = sha256(json.dumps([task, str(seed), float(difficulty)]).encode()).hexdigest()
    record = practice.generate_one(key, difficulty)
    return TASKS[task].read(_renamed(record, practice_id(task, 0), f"{task}-{key[:16]}"))


def fresh_records(task: Task, name: str, seed: str, count: int | None = None) -> Iterator[Record]:
    """A task's levels for the edition `name`. Their ids hold the name, so they match no other edition's."""
    assert task.practice, "only tasks with a generator have fresh levels"
    for index, record in enumerate(task.practice.generate(seed, count or task.practice.count)):
        yield _renamed(record, practice_id(task.name, index), f"{task.name}-{name}-{index + 1:03}")


def _renamed(record: Record, old_id: str, new_id: str) -> Record:
    renamed: Record = json.loads(json.dumps(record).replace(old_id, new_id))
    return renamed


def write_task(levels: Iterable[Level], folder: Path) -> None:
    """One task's folder as the published puzzles are laid out: `test.jsonl`, `data/` and `images/`."""
    (folder / "data").mkdir(parents=True)
    with (folder / "test.jsonl").open("w", encoding="utf-8", newline="\n") as lines:
        for level in levels:
            (folder / "data" / f"{level.id}.json").write_text(json.dumps(level.record, indent=2), "utf-8")
            paths = {}
            for picture in level.pictures():
                paths[picture.name] = path = f"images/{level.id}/{picture.name}.png"
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(to_png(picture.drawing))
            helpers = level.page.picture_fields(paths) | {"__sample_id__": level.id}
            lines.write(json.dumps(level.record | helpers) + "\n")
