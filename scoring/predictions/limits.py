"""How much one upload may hold. Every limit lies well above real use."""

from dataclasses import dataclass

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_MEMBERS = 200_000
MAX_ZIP_INDEX_BYTES = 64_000_000
MAX_ARCHIVE_DEPTH = 8
MAX_SPREADSHEET_BYTES = 200_000_000
MAX_LINES = 10_000_000
MAX_LINE_CHARACTERS = 32_000_000
MAX_LINE_VALUES = 1_000_000
MAX_COLUMNS = 1_000
MAX_NESTING = 100
MAX_RECORDS = 1_000_000
MAX_ROWS = 250_000
MAX_REPEATS = 100
MAX_KEPT_BYTES = 256_000_000
MAX_PROBLEMS = 5_000

VALUE_BYTES = 64  # roughly what Python spends on a parsed JSON value, beside its text


class LimitError(Exception):
    """Ends the whole reading, unlike a problem with one line or one file."""


@dataclass(slots=True)
class Meter:
    limit: int
    what: str
    used: int = 0

    def add(self, amount: int = 1) -> None:
        self.foresee(amount)
        self.used += amount

    def foresee(self, amount: int) -> None:
        if self.used + amount > self.limit:
            raise LimitError(f"An upload may hold at most {self.limit:,} {self.what}.")


class Budget:
    """What one upload has used so far."""

    def __init__(self) -> None:
        self.unpacked = Meter(MAX_UNPACKED_BYTES, "bytes once unpacked, pictures and videos aside")
        self.members = Meter(MAX_MEMBERS, "files")
        self.lines = Meter(MAX_LINES, "lines")
        self.records = Meter(MAX_RECORDS, "records")
        self.rows = Meter(MAX_ROWS, "answers")
        self.kept = Meter(MAX_KEPT_BYTES, "bytes of replies and answers")


def check_length(characters: int) -> None:
    if characters > MAX_LINE_CHARACTERS:
        raise LimitError(f"A line or record may be at most {MAX_LINE_CHARACTERS:,} characters long.")


def check_line(text: str) -> None:
    """Parsing multiplies the size of text that is all separators, so they are counted first."""
    check_length(len(text))
    if len(text) > MAX_LINE_VALUES and sum(map(text.count, ",;|\t[{")) > MAX_LINE_VALUES:
        raise LimitError(f"A line or record may hold at most {MAX_LINE_VALUES:,} values.")


def footprint(value: object, depth: int = 0) -> int:
    """Roughly the memory that a parsed value takes. Raises `RecursionError` if it nests too deeply."""
    if isinstance(value, str):
        return VALUE_BYTES + len(value)
    if not isinstance(value, dict | list):
        return VALUE_BYTES
    if depth == MAX_NESTING:
        raise RecursionError
    keys, members = (sum(map(len, value)), value.values()) if isinstance(value, dict) else (0, value)
    return VALUE_BYTES + keys + sum(footprint(member, depth + 1) for member in members)
