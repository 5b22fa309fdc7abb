"""Tasks as rows of the dataset card's JSON Lines table. Both of its schemas give the same record."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from scoring.core.problems import InputError, Problem
from scoring.core.text import decode, numbered_lines, parse_json
from scoring.core.values import Record, listed, quoted
from scoring.datasets.tree import SourceFile, Tree
from scoring.spatialworld.forms.form import Entry, Form, Kind
from scoring.spatialworld.record import make_record

PLATFORMS = ("ai2thor", "procthor", "virtualhome", "carla")
JSON_COLUMNS = ("golden_actions", "success_conditions", "target_object_types", "platform_specific")
LINES_SNIFFED = 20


def find_forms(tree: Tree) -> Iterator[Form]:
    for file in tree.values():
        if file.name.lower().endswith((".jsonl", ".ndjson")) and _is_card_table(file):
            lines = numbered_lines(decode(file.read(), file.name))
            entries = [
                Entry(file.name, line, partial(_read_record, text, file.name, line)) for line, text in lines
            ]
            yield Form(Kind.CARD_TABLE, file.name, entries)


def _is_card_table(file: SourceFile) -> bool:
    """Any row near the top will do, so that a table whose first line is bad is still known for one."""
    for _, text in islice(numbered_lines(decode(file.read(), file.name)), LINES_SNIFFED):
        with suppress(ValueError, RecursionError):
            match json.loads(text):
                case {"platform": _, "success_conditions": _} | {"platform": _, "success_conditions_json": _}:
                    return True
    return False


def _read_record(text: str, file: str, line: int) -> Record:
    row = parse_json(text, file, line)
    try:
        task = _read_row(row)
    except ValueError as error:
        raise InputError(Problem(f"This SpatialWorld row is bad: {error}.", file, line)) from error
    return make_record(task["platform"], task["task_id"], "card", task)


def _read_row(row: object) -> Record:
    if not isinstance(row, dict):
        raise ValueError(f"it should be an object, not {quoted(row)}")
    task = _filled({column.removesuffix("_json"): value for column, value in row.items()})
    task |= {column: _decoded(column, task[column]) for column in JSON_COLUMNS if column in task}
    if not isinstance(specific := task.pop("platform_specific", None) or {}, dict):
        raise ValueError(f"platform_specific_json should hold an object, not {quoted(specific)}")
    task = _filled(specific | task)
    if task.get("platform") not in PLATFORMS:
        raise ValueError(f"platform should be {listed(PLATFORMS, 'or')}, not {quoted(task.get('platform'))}")
    if not isinstance(task.get("task_id"), str):
        raise ValueError(f"task_id should be text, not {quoted(task.get('task_id'))}")
    return task


def _filled(row: Record) -> Record:
    """Without the empty cells, which a table's writer may give as null, "" or NaN."""
    return {
        column: value
        for column, value in row.items()
        if value not in (None, "") and not (isinstance(value, float) and math.isnan(value))
    }


def _decoded(column: str, value: object) -> object:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{column} should be JSON text, not {quoted(value)}") from error
