"""Telling by content what a source holds."""

import io
import json
import logging
import os
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import chain
from pathlib import Path

from scoring.core.benchmarks import PRACTICE
from scoring.core.problems import InputError, Problem
from scoring.core.text import parquet_records
from scoring.core.values import Record, listed, quoted
from scoring.datasets import records
from scoring.datasets.dataset import Dataset
from scoring.datasets.practice import practice_dataset, practice_tasks
from scoring.datasets.tree import SourceFile, Tree, read_tree
from scoring.registry import LOADERS, TASKS, load_scenes

Rows = Iterable[Record] | Mapping[str, Iterable[Record]]
"""A dataset's records, or those of each of its splits."""

logger = logging.getLogger(__name__)


class NoLevelsError(InputError):
    """The source was read, and holds no levels."""


def load(
    path: str | os.PathLike[str] | Rows,
    scenes: str | os.PathLike[str] | Mapping[str, Record] | None = None,
    reach: float = 1.0,
    *,
    tasks: Collection[str] = (),
) -> Dataset:
    """The levels in a folder, a zip, a JSON Lines or Parquet file, or rows such as `datasets` loads.

    The word `practice` gives the practice edition. With `tasks`, only those are kept, and each must be there.
    `scenes` is a path that holds scene files, or what `load_scenes` gave. With them, episodes
    are replayed, at `reach` metres. A bad record is left out, logged as a warning and listed in the
    dataset's `problems`. Raises `InputError` if there are no levels, or no more good records than bad.
    """
    wanted = [task for task in practice_tasks() if task.name in tasks]
    # Generating every practice task takes seconds.
    is_short = _is_practice(path) and 0 < len(wanted) == len(set(tasks))
    data = practice_dataset(wanted) if is_short else read_levels(path)
    if absent := [task for task in tasks if task not in data]:
        raise InputError(Problem(f"The data has no task {quoted(absent[0])}. It has {listed(data)}."))
    for task in set(data) - set(tasks or data):
        del data[task]
    for warning in data.warnings():
        logger.warning(warning)
    data.configure(_read_scenes(scenes) if isinstance(scenes, str | os.PathLike) else scenes, reach)
    return data


def _is_practice(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and str(path) == PRACTICE.slug and not Path(path).exists()


def _read_scenes(path: str | os.PathLike[str]) -> dict[str, Record]:
    if not (scenes := load_scenes(path)):
        raise InputError(Problem("No scenes of a kind that we read are here.", str(path)))
    return scenes


def read_levels(path: str | os.PathLike[str] | Rows) -> Dataset:
    """What `load` gives, without scenes, for a caller that shows the dataset's `warnings` itself."""
    if not isinstance(path, str | os.PathLike):
        rows = chain(*path.values()) if isinstance(path, Mapping) else path
        path, data = "rows", _read(_as_lines("rows", rows))
    elif _is_practice(path):
        return practice_dataset()
    else:
        data = _read(read_tree(Path(path).expanduser()))
    # Where Parquet lies beside the files that it was made from, it is only their copy.
    if not data and (tables := [file for file in data.tree.values() if file.path.suffix == ".parquet"]):
        for table in tables:
            data.tree |= _as_lines(table.name, _parquet_rows(table))
        data = _read(data.tree)
    if data.problems and len(data.problems) >= sum(map(len, data.values())):  # such as two copies in one
        raise InputError(*data.problems)
    if not data:
        benchmarks = listed(dict.fromkeys(task.benchmark.title for task in TASKS.values()), "or")
        message = f"No {benchmarks} levels are here. Give a dataset’s folder, zip, JSONL or Parquet file."
        raise NoLevelsError(Problem(" ".join([message, *data.warnings(), *data.notes]), str(path)))
    return data


def _read(tree: Tree) -> Dataset:
    data = Dataset(tree)
    data.lfs_pointers = [name for name, file in data.tree.items() if file.is_lfs_pointer()]
    for name in data.lfs_pointers:
        del data.tree[name]
    for read_into in (records.read_into, *LOADERS):
        read_into(data)
    return data


def _as_lines(name: str, rows: Iterable[Record]) -> Tree:
    """Rows as the JSON Lines file that every loader reads. Pictures within them are left out."""
    content = "".join(json.dumps(row, default=lambda _: None) + "\n" for row in rows).encode()
    return {f"{name}.jsonl": SourceFile(f"{name}.jsonl", partial(io.BytesIO, content))}


def _parquet_rows(file: SourceFile) -> list[Record]:
    try:
        return list(parquet_records(io.BytesIO(file.read())))
    except (ValueError, OSError) as error:
        raise InputError(Problem(f"It cannot be read as Parquet ({error}).", file.name)) from error
