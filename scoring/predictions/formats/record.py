"""A record as a format's reader sees it, and safe ways into JSON of unknown shape."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from scoring.core.values import Record, as_integer, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.columns import ID_KEYS, column_key
from scoring.predictions.drafts import Draft
from scoring.predictions.files.document import Document, Upload
from scoring.predictions.rows import Prediction

MOST_TOKENS = 2**31 - 1
FAILURE_TEXTS = ("[LMMS_EVAL_REQUEST_FAILED", "[LMMS_EVAL_BUDGET_EXCEEDED]", "Failed to obtain answer")

_TOKEN_FIELDS = {
    "prompt_tokens": "input_tokens",
    "input_tokens": "input_tokens",
    "completion_tokens": "output_tokens",
    "output_tokens": "output_tokens",
}
_REPEAT_SUFFIX = re.compile(r"(.+)__r([0-9]{1,6})")


class BadRecordError(Exception):
    """One record cannot be read; the next may be."""


class UnclearColumnsError(BadRecordError):
    """Naming a column would help."""


@dataclass(slots=True)
class FileState:
    """What a file's earlier records have shown."""

    document: Document
    upload: Upload
    first_filter: str | None = None
    answer_is_gold: bool = False
    """Some record has both a reply and an 'answer'."""
    has_lone_reply: bool = False
    columns_seen: set[str] = field(default_factory=set)


class Item:
    """One record. `fields` has its keys in one spelling, whatever their case and separators."""

    def __init__(self, raw: Record, line: int | None, header: Mapping[str, Any], file: FileState) -> None:
        self.raw, self.line, self.header, self.file = raw, line, header, file
        self.fields: Record = {column_key(key): value for key, value in raw.items()}
        self.path = file.document.name.replace("\\", "/")
        self.index = file.upload.index

    @property
    def in_table(self) -> bool:
        return not self.file.document.container.startswith("JSON")

    def has(self, *keys: str) -> bool:
        return keys[0] in self.fields and all(key in self.fields for key in keys)

    def get(self, key: str, *path: str | int) -> Any:
        value = self.fields.get(key)
        return dig(value, *path) if path else value

    def warn(self, message: str) -> None:
        self.file.upload.reading.warn(f"{self.file.document.name}: {message}")

    def row(self, level_id: object, *, task: str = "", repeat: int = 1, **content: Any) -> Prediction:
        if not isinstance(level_id, str) or not level_id.strip():
            raise BadRecordError(f"The id must be a level’s id, such as 'lamp-000', not {quoted(level_id)}.")
        if "__r" in level_id and (suffixed := _REPEAT_SUFFIX.fullmatch(level_id[:200])):
            level_id, repeat = suffixed[1], int(suffixed[2])
        if "__" in level_id:
            task, level_id = self.index.requests.get(level_id, (task, level_id))
        name = self.file.document.name
        return Prediction(task=task, id=level_id, repeat=repeat, file=name, line=self.line, **content)

    def id_within(self, *records: object) -> str | None:
        """A level's id among the values of some records, else whatever they call an id."""
        fields = [pair for record in records if isinstance(record, dict) for pair in record.items()]
        named = [value for key, value in fields if column_key(key) in (*ID_KEYS, "key") and text(value)]
        known = (value for value in [*named, *(value for _, value in fields)] if self.index.knows(value))
        return next(known, None) or next((name for name in named if not name.isdigit()), None)


@dataclass(frozen=True, slots=True, eq=False)
class Format:
    name: str
    recognises: Callable[[Item], object]
    read: Callable[[Item], Iterable[Draft]]
    settle: Callable[[list[Draft], Upload], list[Draft]] | None = None
    """Takes the upload's drafts once they have their levels, and drops or amends this format's own."""


def dig(value: Any, *path: str | int) -> Any:
    """What lies at a path of keys and places, or None."""
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and step < len(value) else None
        else:
            value = value.get(step) if isinstance(value, Mapping) else None
    return value


def text(value: object) -> str:
    return value if isinstance(value, str) else ""


def objects(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def count(*values: object) -> int | None:
    """The sum of those values that are plausible counts, if any is."""
    counts = [number for number in map(as_integer, values) if number is not None and number >= 0]
    return sum(counts) if counts and sum(counts) <= MOST_TOKENS else None


def tokens(usage: object) -> Record:
    """A usage object's counts, under either of the common pairs of names."""
    if not isinstance(usage, dict):
        return {}
    return {field: count(usage[key]) for key, field in _TOKEN_FIELDS.items() if key in usage}


def replied(reply: str, *, failed: object = False, refused: object = False, cut: object = False) -> Record:
    """A row's reply and state. Some tools put their error message in the reply's place; it is dropped."""
    if failed or reply.startswith(FAILURE_TEXTS):
        return {"reply": "", "state": ReplyState.ERROR}
    if refused:
        return {"reply": reply, "state": ReplyState.REFUSED}
    if cut or ("<" in reply and reply.rfind("<think>") > reply.rfind("</think>")):
        return {"reply": reply, "state": ReplyState.TRUNCATED}
    return {"reply": reply, "state": ReplyState.COMPLETE}
