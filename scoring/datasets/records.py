"""Records that tell their task by their keys: a folder's JSON Lines, or else the files in its `data/`."""

import json
import posixpath
from collections.abc import Iterator
from typing import Any

from scoring.core.problems import InputError, Problem, collecting
from scoring.core.text import decode, numbered_lines, parse_json
from scoring.core.values import Record
from scoring.datasets.dataset import Dataset
from scoring.datasets.tree import SourceFile
from scoring.registry import TASKS, task_of_record

LINES_SNIFFED = 3


def read_into(data: Dataset) -> None:
    """Add the levels that `data.tree` holds, if any. Bad records go to `data.problems`."""
    folders = set()
    for file in data.tree.values():
        if file.path.suffix.lower() in {".jsonl", ".ndjson"}:
            with collecting(data.problems):
                if _read_lines(data, file):
                    folders.add(posixpath.dirname(file.name))
    for file in data.tree.values():
        folder = file.path.parent.parent.as_posix()
        if file.path.match("data/*.json") and folder not in folders:
            with collecting(data.problems):
                _read_single(data, file, folder)


def _read_lines(data: Dataset, file: SourceFile) -> bool:
    """Add the file's levels. False if it is some other kind of JSON Lines."""
    lines = list(numbered_lines(decode(file.read(), file.name)))
    task = next(filter(None, map(task_of_record, _readable(lines[:LINES_SNIFFED]))), None)
    if task is None and file.path.name == "test.jsonl":
        task = TASKS.get(file.path.parent.name)
    if task is None or not task.signature:
        return False
    for number, line in lines:
        with collecting(data.problems):
            record = _record(line, file.name, number)
            data.add(task_of_record(record) or task, record, file.name, number)
    return True


def _read_single(data: Dataset, file: SourceFile, folder: str) -> None:
    value = parse_json(decode(file.read(), file.name), file.name, object_pairs_hook=_without_nulls)
    if isinstance(value, dict) and (task := task_of_record(value)):
        data.add(task, value, file.name, folder=folder)


def _readable(lines: list[tuple[int, str]]) -> Iterator[Record]:
    for _, line in lines:
        try:
            value = json.loads(line)
        except (ValueError, RecursionError):
            continue
        if isinstance(value, dict):
            yield value


def _record(line: str, file: str, number: int) -> Record:
    value = parse_json(line, file, number, object_pairs_hook=_without_nulls)
    if not isinstance(value, dict):
        raise InputError(Problem("A record must be a JSON object.", file, number))
    return value


def _without_nulls(members: list[tuple[str, Any]]) -> Record:
    """A copy that has been through Arrow pads every object with the keys of all the others."""
    return {key: value for key, value in members if value is not None}
