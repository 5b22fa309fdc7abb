"""The records in JSON text: a line each, a list, a map from id or a data frame, under any wrapper."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise, zip_longest
from typing import IO, Any

import rapidjson

from scoring.core.text import CUT_OFF, json_fault
from scoring.core.values import Record
from scoring.predictions.names import ID_NAME, LevelIndex, Role, column_key, role_of
from scoring.predictions.records import BadRecordError, DamagedError, Document, Item, Upload, objects
from scoring.predictions.tools import format_of

DECODER = json.JSONDecoder(strict=False)  # a raw tab or NUL in a string is plain in its meaning
MAX_FAULTS = 100  # of one file: each costs a pass over its text

_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]++|(?:#|//|```)[^\n]*+)*+")  # comments and code fences too
_OPENING = re.compile(r'\{|\[\s*([\[\]{"\d]|$)|"[\[{]\s*(\\n\s*)?[{\\]')
_NEXT_RECORD = re.compile(r"^\ufeff?\{", re.MULTILINE)
_JSON_LINES = re.compile(r"\}\r?\n\s*\ufeff?\{")  # which no single value has
_ID_LIKE = re.compile(r"[A-Za-z][\w.-]*\d\d")

Entry = tuple[int | None, Any]
Found = Iterator[tuple[list[str], list[Any], Record]]
"""The keys that lead to some records, those records, and what is said of them on the way."""


class _HalfLineError(BadRecordError):
    """The text ends within a record."""


def is_json(text: str) -> bool:
    """In a table, no line starts as a record does: the quotes of a quoted cell are doubled."""
    return bool(_OPENING.match(text, _skip(text, 0)) or re.search(r'\n\{"\w', text[:1000]))


def json_documents(name: str, start: str, stream: IO[str], upload: Upload) -> list[Document]:
    """The file's lists of records. `start` has been read from the stream already."""

    def is_known(record: Record) -> object:  # a tool's record is never a wrapper
        return format_of(Item(record, None, Document(name, "JSON", []), upload))

    index = upload.index
    if not stream.read(1):
        text = start if "\n" in start else start.replace("\r", "\n")
        entries = list(_without_half_line(_values(text), name, upload))
    elif _JSON_LINES.search(start):
        stream.seek(0)
        lines = (entry for number, line in enumerate(stream, 1) for entry in _values(line, number))
        return [Document(name, "JSON Lines", _records(_without_half_line(lines, name, upload), index))]
    else:
        entries = _large_value(stream, upload)
    value = entries[0][1] if len(entries) == 1 else None
    if isinstance(value, dict) and not is_known(value) and (found := _tables_in(value, name, index)):
        found = [table for table in found if any(map(is_known, objects(table[1][:1])))] or found
        labels = [f"{name} [{'.'.join(keys)}]" if found[1:] else name for keys, _, _ in found]
        return [
            Document(label, "JSON", [(None, record) for record in records], header, bundled=len(found) > 1)
            for label, (_, records, header) in zip(labels, found, strict=True)
        ]
    container = "JSON" if re.match(r"\s*(\[|\{\s*\n)", start) else "JSON Lines"
    return [Document(name, container, list(_records(entries, index)))]


def _records(entries: Iterable[Entry], index: LevelIndex) -> Iterator[Entry]:
    return ((line, record) for line, value in entries for record in _by_id(value, index) or [value])


def _large_value(stream: IO[str], upload: Upload) -> list[Entry]:
    """One value, or the items of one list, with each long text shelved as soon as it is parsed."""

    class Decoder(rapidjson.Decoder):
        string = staticmethod(upload.shortened)

    stream.seek(0)
    if stream.read(1) != "\ufeff":
        stream.seek(0)
    try:
        value = Decoder(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)(stream)
    except rapidjson.JSONDecodeError as error:
        raise DamagedError(f"So large a file must be JSON Lines, or one valid JSON value. {error}") from None
    return [(None, each) for each in (value if isinstance(value, list) else [value])]


def _skip(text: str, at: int) -> int:
    return found.end() if (found := _BETWEEN_VALUES.match(text, at)) else at


def _values(text: str, first_line: int = 1) -> Iterator[Entry]:
    """Each value at the top, or in a list at the top, with its line."""
    at, counted, line, faults, in_list = 0, 0, first_line, 0, False
    while (at := _skip(text, at)) < len(text) and faults < MAX_FAULTS:
        if text[at] == ("]" if in_list else "["):
            at, in_list = at + 1, not in_list
            continue
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = DECODER.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            following = _NEXT_RECORD.search(text, at + 1)
            is_cut = json_fault(error) == CUT_OFF or not text.rstrip().endswith(("}", "]", ","))
            is_half_line = is_cut and not (following or in_list) and text[at] == "{"
            kind = _HalfLineError if is_half_line else BadRecordError
            yield line if following else max(line, getattr(error, "lineno", 0)), kind(json_fault(error))
            at, faults, in_list = following.start() if following else len(text), faults + 1, False
            continue
        if isinstance(value, str) and not in_list:  # it was encoded twice
            with suppress(ValueError, RecursionError):
                value = DECODER.decode(value)
        yield from ((line, each) for each in (value if isinstance(value, list) and not in_list else [value]))
    if in_list:
        yield line, DamagedError(CUT_OFF)


def _without_half_line(entries: Iterator[Entry], name: str, upload: Upload) -> Iterator[Entry]:
    """Less a last line that a crash cut off, unless it is the only one."""
    for place, (entry, following) in enumerate(pairwise(chain(entries, [None]))):
        if entry and place and not following and isinstance(entry[1], _HalfLineError):
            upload.reading.warn(f"{name} ends in half a line, which was left out.")
        elif entry:
            yield entry


def _tables_in(value: Record, file: str, index: LevelIndex) -> list[tuple[list[str], list[Any], Record]]:
    """Empty if the object is itself a record. Records are told by their ids, or else by a name for one."""

    def has_level(member: object, depth: int = 0) -> bool:
        inner = member.values() if isinstance(member, dict) and depth < 4 else ()
        return index.knows(member) or any(has_level(each, depth + 1) for each in inner)

    def has_id(record: object) -> bool:
        return isinstance(record, dict) and any(ID_NAME.search(column_key(key)) for key in record)

    found = [] if any(map(index.knows, value.values())) else list(_collections(value, index, [], {}))
    if with_levels := [table for table in found if any(map(has_level, table[1]))]:
        return with_levels
    is_reply = any(role_of(key) is Role.REPLY and isinstance(value[key], str) for key in value)
    is_record = is_reply or has_level(value) or index.level_in_name(file)
    return [] if is_record else [table for table in found if has_id(table[1][0])]


def _collections(value: Any, index: LevelIndex, keys: list[str], header: Record) -> Found:
    if records := (objects(value) and value) or _frame(value, index) or _by_id(value, index):
        yield keys, records, header
    elif isinstance(value, dict) and len(keys) < 4:
        said = header | {key: value[key] for key in ("task", "model", "eval") if value.get(key)}
        for key, member in value.items():
            task = index.task(key) or said.get("task")
            yield from _collections(member, index, [*keys, key], said | {"task": task})


def _by_id(value: object, index: LevelIndex) -> list[Record]:
    """The records of a map from id. Keys with no digit, such as 'model', are no ids."""
    members = value if isinstance(value, dict) else {}
    if not (any(map(index.knows, members)) or all(map(_ID_LIKE.fullmatch, members))):
        return []
    return [
        {**member, "id": key} if isinstance(member, dict) else {"id": key, "reply": member}
        for key, member in members.items()
        if index.knows(key) or any(map(str.isdigit, key))
    ]


def _frame(value: Any, index: LevelIndex) -> list[Record]:
    """The rows of a table that was saved as one object, in any of the ways of pandas and `datasets`."""
    match value:
        case {"columns": [*names], "data": [[*_], *_] as rows} if all(isinstance(row, list) for row in rows):
            labels = {"index": value["index"]} if isinstance(value.get("index"), list) else {}
            return _zipped(labels | dict(zip(map(str, names), zip_longest(*rows), strict=False)))
        case dict() if value and all(map(str.isdigit, value)):
            records = (row if isinstance(row, dict) else {"reply": row} for row in value.values())
            return [{"index": key, **row} for key, row in zip(value, records, strict=True)]
        case dict() if value and all(isinstance(part, dict) and part for part in value.values()):
            keys = list(next(iter(value.values())))
            is_frame = all(map(str.isdigit, keys)) or any(map(index.knows, keys))
            if is_frame and all(list(part) == keys and not index.task(name) for name, part in value.items()):
                return _zipped({"index": keys} | {name: part.values() for name, part in value.items()})
        case dict():
            lists = {name: part for name, part in value.items() if isinstance(part, list)}
            has_replies = any(role_of(name) in (Role.REPLY, Role.ANSWER) for name in lists) or lists == value
            if has_replies and any(part and index.knows(part[0]) for part in lists.values()):
                return _zipped(lists)
    return []


def _zipped(columns: dict[str, Any]) -> list[Record]:
    if len(set(map(len, columns.values()))) > 1:
        raise DamagedError("The columns differ in length, so ids and replies cannot be paired.")
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
