"""Telling by content what a source holds."""

import logging
import os
from collections.abc import Mapping
from pathlib import Path

from scoring.core.benchmarks import PRACTICE
from scoring.core.problems import InputError, Problem
from scoring.core.values import Record, listed
from scoring.datasets import records
from scoring.datasets.dataset import Dataset
from scoring.datasets.practice import practice_dataset
from scoring.datasets.tree import read_tree
from scoring.registry import LOADERS, TASKS, load_scenes

logger = logging.getLogger(__name__)


class NoLevelsError(InputError):
    """The source was read, and holds no levels."""


def load(
    path: str | os.PathLike[str],
    scenes: str | os.PathLike[str] | Mapping[str, Record] | None = None,
    reach: float = 1.0,
) -> Dataset:
    """The levels in a folder, a zip or a JSON Lines file. The word `practice` gives the practice edition.

    `scenes` is a path that holds scene files, or what `load_scenes` gave. With them, episodes
    are replayed, at `reach` metres. A bad record is left out, logged as a warning and listed in the
    dataset's `problems`. Raises `InputError` if there are no levels, or no more good records than bad.
    """
    data = read_levels(path)
    for warning in data.warnings():
        logger.warning(warning)
    data.configure(_read_scenes(scenes) if isinstance(scenes, str | os.PathLike) else scenes, reach)
    return data


def _read_scenes(path: str | os.PathLike[str]) -> dict[str, Record]:
    if not (scenes := load_scenes(path)):
        raise InputError(Problem("No scenes of a kind that we read are here.", str(path)))
    return scenes


def read_levels(path: str | os.PathLike[str]) -> Dataset:
    """What `load` gives, without scenes, for a caller that shows the dataset's `warnings` itself."""
    source = Path(path).expanduser()
    if str(path) == PRACTICE.slug and not source.exists():
        return practice_dataset()
    data = Dataset(read_tree(source))
    data.lfs_pointers = [name for name, file in data.tree.items() if file.is_lfs_pointer()]
    for name in data.lfs_pointers:
        del data.tree[name]
    for read_into in (records.read_into, *LOADERS):
        read_into(data)
    if data.problems and len(data.problems) >= sum(map(len, data.values())):  # such as two copies in one
        raise InputError(*data.problems)
    if not data:
        benchmarks = listed(dict.fromkeys(task.benchmark.title for task in TASKS.values()), "or")
        message = f"No {benchmarks} levels are here. Give a dataset’s folder, zip or JSONL file."
        raise NoLevelsError(Problem(" ".join([message, *data.warnings(), *data.notes]), str(path)))
    return data
