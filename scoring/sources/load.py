"""Telling by content what a source holds."""

import os
from pathlib import Path

from scoring.benchmarks import PRACTICE
from scoring.dataset import Dataset
from scoring.practice import practice_dataset
from scoring.problems import InputError, Problem
from scoring.sources import simverse
from scoring.sources.tree import read_tree
from scoring.spatialworld import source as spatialworld


def load(path: str | os.PathLike[str]) -> Dataset:
    """The levels in a folder, a zip or a JSON Lines file. The word `practice` gives the practice edition.

    Raises `InputError`, which names the file and line of every bad record.
    """
    source = Path(path).expanduser()
    if str(path) == PRACTICE.slug and not source.exists():
        return practice_dataset()
    data = Dataset(read_tree(source))
    simverse.read_into(data)
    spatialworld.read_into(data)
    if not data:
        message = "No SimVerse or SpatialWorld levels are here. Give a dataset’s folder, zip or JSONL file."
        raise InputError(Problem(" ".join([message, *data.notes]), str(path)))
    return data
