"""Telling by content what a source holds."""

import os
from collections.abc import Mapping
from pathlib import Path

from scoring.core.benchmarks import PRACTICE
from scoring.core.problems import InputError, Problem
from scoring.core.values import Record
from scoring.datasets import simverse
from scoring.datasets.dataset import Dataset
from scoring.datasets.practice import practice_dataset
from scoring.datasets.tree import read_tree
from scoring.spatialworld import source as spatialworld
from scoring.spatialworld.scenes.load import load_scenes


class NoLevelsError(InputError):
    """The source was read, and holds no levels."""


def load(
    path: str | os.PathLike[str],
    scenes: str | os.PathLike[str] | Mapping[str, Record] | None = None,
    reach: float = 1.0,
) -> Dataset:
    """The levels in a folder, a zip or a JSON Lines file. The word `practice` gives the practice edition.

    `scenes` is a path that holds scene files, or what `load_scenes` gave. With them, SpatialWorld's episodes
    are replayed, at `reach` metres. Raises `InputError`, which names the file and line of every bad record.
    """
    data = _read_levels(path)
    data.configure(_read_scenes(scenes) if isinstance(scenes, str | os.PathLike) else scenes, reach)
    return data


def _read_scenes(path: str | os.PathLike[str]) -> dict[str, Record]:
    if not (scenes := load_scenes(path)):
        raise InputError(Problem("No AI2-THOR, ProcTHOR, VirtualHome or CARLA scenes are here.", str(path)))
    return scenes


def _read_levels(path: str | os.PathLike[str]) -> Dataset:
    source = Path(path).expanduser()
    if str(path) == PRACTICE.slug and not source.exists():
        return practice_dataset()
    data = Dataset(read_tree(source))
    simverse.read_into(data)
    spatialworld.read_into(data)
    if not data:
        message = "No SimVerse or SpatialWorld levels are here. Give a dataset’s folder, zip or JSONL file."
        raise NoLevelsError(Problem(" ".join([message, *data.notes]), str(path)))
    return data
