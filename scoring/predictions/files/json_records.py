"""The records of JSON Lines, of a list, of a list under a name, and of a map from id."""

import re
from collections.abc import Callable, Iterable
from json import JSONDecodeError
from typing import Any

from scoring.core.text import CUT_OFF, json_fault
from scoring.core.values import Record
from scoring.predictions import limits
from scoring.predictions.columns import CONTENT_KEYS, ID_KEYS, column_key
from scoring.predictions.files.document import Entries, Entry, Unreadable
from scoring.predictions.files.frames import frame_records, split_record
from scoring.predictions.files.json_values import DECODER, REMARKS, JsonError, Scanner
from scoring.predictions.index import LevelIndex

WRAPPERS = {"samples", "predictions", "results", "replies", "outputs", "answers", "data", "rows", "items"}
WRAPPERS |= {"records", "responses", "inlined_responses", "inlinedresponses"}

_ID_LIKE = re.compile(r"[A-Za-z][\w.-]*\d\d")

Member = tuple[int, str, Any]


def line_entries(lines: Iterable[str]) -> Entries:
    for number, line in enumerate(lines, 1):
        text = line.strip().lstrip("\ufeff").removesuffix(",")  # joined files have a mark at each seam
        if text and not text.startswith(REMARKS):
            try:
                yield Entry(number, _decoded(text))
            except (ValueError, RecursionError) as error:
                yield Unreadable(number, json_fault(error), ends_file=not line.endswith(("\n", "\r")))


def _decoded(line: str) -> object:
    try:
        return DECODER.decode(line)
    except JSONDecodeError as error:
        if line[error.pos :] == "}" and (body := line[:-1].rstrip()).endswith(","):
            return DECODER.decode(body[:-1] + "}")  # a comma after the record's last field
        raise


def document_entries(read: Callable[[int], str], index: LevelIndex) -> Entries:
    scanner = Scanner(read)
    whole_records = 0
    try:
        while opener := scanner.peek():
            if opener == "[":
                yield from _elements(scanner, {})
            elif opener == "{":
                yield from _object(scanner, index)
                whole_records += 1
            else:
                yield Entry(scanner.line, scanner.value())
    except JsonError as error:
        yield Unreadable(error.line, str(error), ends_file=whole_records > 0 and str(error) == CUT_OFF)
    except RecursionError:
        yield Unreadable(scanner.line, f"The JSON is nested more than {limits.MAX_NESTING} deep.")


def _elements(scanner: Scanner, header: Record) -> Entries:
    for number, _ in enumerate(scanner.items("]")):
        yield Entry(scanner.line, split_record(header, number, scanner.value()), header)


def _object(scanner: Scanner, index: LevelIndex) -> Entries:
    first_line, wraps, is_record = scanner.line, False, False
    members: list[Member] = []
    header: Record = {}
    held = limits.Budget().kept
    for _ in scanner.items("}"):
        line, key = scanner.line, scanner.key()
        name = column_key(key)
        if not is_record and (name in WRAPPERS or index.task(key)) and scanner.peek() == "[":
            wraps = True
            yield from _elements(scanner, {**header, "task": key} if index.task(key) else header)
            continue
        header[key] = value = scanner.value()
        held.add(limits.footprint([key, value]))
        members.append((line, key, value))
        is_record |= (name in ID_KEYS and index.knows(value)) or name in ("evaluation_info", "custom_id")
    if not wraps:
        mapped = [] if is_record else list(_mapped(members, index, header))
        mapped = mapped or [Entry(first_line, record) for record in frame_records(header, index)]
        yield from mapped or [Entry(first_line, header)]


def _mapped(members: list[Member], index: LevelIndex, header: Record, depth: int = 0) -> Entries:
    """The records of a map from id, which may lie under a task's name or a word such as 'predictions'."""
    keys = [key for _, key, _ in members]
    is_map = any(map(index.knows, keys)) or all(map(_ID_LIKE.fullmatch, keys))
    for line, key, value in members:
        if is_map and (index.knows(key) or any(map(str.isdigit, key))):
            yield Entry(line, _record(key, value), header)
        elif isinstance(value, dict) and depth < 2 and (index.task(key) or column_key(key) in WRAPPERS):
            inner = [(line, name, member) for name, member in value.items()]
            yield from _mapped(
                inner, index, {**header, "task": key} if index.task(key) else header, depth + 1
            )


def _record(level_id: str, value: object) -> Record:
    if isinstance(value, dict) and any(column_key(key) in CONTENT_KEYS for key in value):
        return {**value, "id": level_id}
    return {"id": level_id, "reply": value}
