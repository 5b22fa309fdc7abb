"""What a caller may choose, and all that reading an upload finds."""

from collections import Counter
from dataclasses import dataclass, field

from scoring.core.problems import Problem
from scoring.predictions.rows import Prediction

WARNINGS_KEPT = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    task: str | None = None
    """The task of the rows that do not name their own."""
    id_column: str | None = None
    reply_column: str | None = None
    model: str | None = None
    """Which of several models to take. Messages call it `source_model`, as pages and the API do."""


@dataclass(frozen=True, slots=True)
class FileRead:
    file: str
    format: str
    rows: int
    """Before copies and retries were dropped."""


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
class UnclearTable:
    """A file whose id or reply column has to be picked."""

    file: str
    columns: dict[str, list[str]]
    """Each column's name, with the starts of its first few cells."""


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
    unclear_tables: list[UnclearTable] = field(default_factory=list)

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
