"""What a caller may choose, and all that reading an upload finds."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from scoring.core.problems import Problem
from scoring.predictions.rows import Prediction
from scoring.predictions.shelf import whole

WARNINGS_KEPT = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    task: str | None = None
    """The task of the rows that do not name their own."""
    id_column: str | None = None
    reply_column: str | None = None
    """Each is a column's name or a path, such as `response.outputs[].text`, or the start of one."""
    model: str | None = None
    """Which of several models to take. Messages call it `source_model`, as the API does."""


@dataclass(frozen=True, slots=True)
class FileRead:
    file: str
    format: str
    rows: int
    """Before copies and retries were dropped."""
    id_path: str = ""
    reply_path: str = ""
    """Where the general reader found the ids and the replies. Empty for a tool's own format."""


@dataclass(frozen=True, slots=True)
class Example:
    """A row as it was read, with the answer found in it, if any. It is not judged."""

    task: str
    id: str
    reply: str | None
    answer: Any


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    reason: str


@dataclass(frozen=True, slots=True)
class Dropped:
    row: Prediction
    reason: str


@dataclass(frozen=True, slots=True)
class UnknownId:
    id: str
    suggestion: str | None
    file: str
    line: int | None


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that the files leave open. One of the problems says why."""

    option: str
    """What answers it: `task`, `id_column`, `reply_column` or `source_model`."""
    file: str
    candidates: dict[str, list[str]]
    """Each possible answer, with the starts of its first few values."""


@dataclass(slots=True)
class Reading:
    """What a dry run shows. Only the rows are fit to publish, and only if there are no problems."""

    rows: list[Prediction] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    files: list[FileRead] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    media_skipped: int = 0
    """Pictures and videos, which are too many to list and are never unpacked."""
    models: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    unknown_ids: list[UnknownId] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    stray_names: set[str] = field(default_factory=set)
    """Short values that are no level here, but may be ids of another edition."""
    by_number: bool = False
    """Some rows were matched by number alone, so they would fit any edition that has their task."""

    @property
    def example(self) -> Example | None:
        """The first row that holds an answer, or else the first."""
        examples = (Example(row.task, row.id, whole(row.reply), row.extracted()) for row in self.rows)
        first = next(examples, None)
        return next(
            (found for found in chain([first], examples) if found and found.answer is not None), first
        )

    def better_editions(self, editions: Mapping[str, Container[str]]) -> list[str]:
        """If no row fits this edition: of some others, given by their ids, those that know most ids."""
        counts = {slug: sum(name in ids for name in self.stray_names) for slug, ids in editions.items()}
        return [slug for slug, count in counts.items() if count == max(counts.values()) > 0 and not self.rows]

    @property
    def repeated(self) -> dict[tuple[str, str], int]:
        """The number of rows of each (task, id) that has several."""
        counts = Counter((row.task, row.id) for row in self.rows)
        return {level: count for level, count in counts.items() if count > 1}

    @property
    def suspects(self) -> Counter[str]:
        """The number of rows that each recognised fault of a harness touches."""
        return Counter(row.suspect for row in self.rows if row.suspect)

    def warn(self, message: str) -> None:
        if len(self.warnings) < WARNINGS_KEPT and message not in self.warnings:
            self.warnings.append(message)
