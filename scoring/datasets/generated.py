"""Editions of fresh levels: making them from a seed, and writing them out as a dataset."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from scoring.core.level import Level
from scoring.core.task import Task, practice_id
from scoring.core.values import Record
from scoring.drawing.png import to_png


def fresh_records(task: Task, name: str, seed: str, count: int | None = None) -> Iterator[Record]:
    """A task's levels for the edition `name`. Their ids hold the name, so they match no other edition's."""
    assert task.practice, "only tasks with a generator have fresh levels"
    for index, record in enumerate(task.practice.generate(seed, count or task.practice.count)):
        level_id = f"{task.name}-{name}-{index + 1:03}"
        yield json.loads(json.dumps(record).replace(practice_id(task.name, index), level_id))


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
