"""A file, or a sheet of one, as a stream of records."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from scoring.predictions.index import LevelIndex
from scoring.predictions.limits import Budget
from scoring.predictions.reading import Options, Reading

SPREADSHEET = "xlsx"


class Entry(NamedTuple):
    line: int | None
    value: Any
    header: Mapping[str, Any] = MappingProxyType({})
    """What the file says of all its records."""


class Unreadable(NamedTuple):
    line: int | None
    message: str
    ends_file: bool = False
    """It is half a record at the file's end, as a killed run leaves."""


Entries = Iterator[Entry | Unreadable]


class BadFileError(Exception):
    """The rest of a file cannot be read."""


class NotPredictionsError(BadFileError):
    """A file of a known kind that holds no answers. Beside files that do, it is merely skipped."""


class DamagedError(BadFileError):
    """An archive cannot be unpacked, so answers may be lost: never skipped."""


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    container: str
    """How the records are written, such as "CSV"."""
    entries: Entries
    """To be used up before the next document is asked for."""
    bundled: bool
    """It came among other things in an archive, a folder or a workbook."""


@dataclass(frozen=True, slots=True)
class Upload:
    """What every step of one reading shares."""

    index: LevelIndex
    options: Options
    budget: Budget
    reading: Reading


def refused(name: str, error: BadFileError, *, bundled: bool) -> Document:
    """A document that raises when read, so that one place decides between skipping and refusing."""

    def entries() -> Entries:
        yield from ()
        raise error

    return Document(name, "", entries(), bundled)
