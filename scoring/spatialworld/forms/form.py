"""One copy of the benchmark within a source."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from scoring.core.values import Record


class Kind(IntEnum):
    """Best first: the repository has the newest and the most tasks, and the table has the least on each."""

    REPOSITORY = 1
    BENCHMARK_FOLDER = 2
    CARD_TABLE = 3


@dataclass(frozen=True, slots=True)
class Entry:
    """A task that has been found but not yet read."""

    file: str
    line: int | None
    read: Callable[[], Record]
    """May raise `InputError`."""


@dataclass(frozen=True, slots=True)
class Form:
    kind: Kind
    name: str
    entries: list[Entry]
