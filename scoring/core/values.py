"""Reading loose JSON values, and quoting them safely in a sentence."""

import json
import math
import re
import reprlib
from collections.abc import Iterable
from typing import Any

Record = dict[str, Any]

_INTEGER_TEXT = re.compile(r"\s*[+-]?[0-9]{1,300}\s*", re.ASCII)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class _JsonRepr(reprlib.Repr):
    """A short `repr` in JSON's spelling, since that is what the reader wrote."""

    def repr_NoneType(self, value: None, level: int) -> str:  # noqa: N802
        return "null"

    def repr_bool(self, value: bool, level: int) -> str:
        return str(value).lower()

    def repr_float(self, value: float, level: int) -> str:
        return json.dumps(value)

    def repr_int(self, value: int, level: int) -> str:
        return super().repr_int(value, level) if value.bit_length() < 1000 else "a huge number"


def quoted(value: object) -> str:
    """Any value as a few printable characters, however long or deep it is."""
    shortener = _JsonRepr()
    shortener.maxlevel, shortener.maxstring = 2, 48
    return shortener.repr(value)


def as_integer(value: object) -> int | None:
    """90, 90.0 and "90" read as integers. Fractions, booleans and all else do not."""
    match value:
        case bool():
            return None
        case int():
            return value
        case float() if value.is_integer():
            return int(value)
        case str() if _INTEGER_TEXT.fullmatch(value):
            return int(value)
    return None


def as_number(value: object) -> float | None:
    """A finite JSON number as a float, else None."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    try:
        return float(value) if math.isfinite(value) else None
    except OverflowError:
        return None


def required_integer(value: object, name: str) -> int:
    """For the fields of a level's record, where anything else makes the record bad."""
    if (integer := as_integer(value)) is None:
        raise ValueError(f"{name} should be a whole number, not {quoted(value)}")
    return integer


def required_number(value: object, name: str) -> float:
    if (number := as_number(value)) is None:
        raise ValueError(f"{name} should be a number, not {quoted(value)}")
    return number


def printable(text: str) -> str:
    """Text that UTF-8 and PostgreSQL can hold: NUL and lone surrogates become U+FFFD."""
    return _UNSTORABLE.sub("\ufffd", text)


def storable(value: Any) -> Any:
    """JSON that strict readers and PostgreSQL accept: printable text, and null for NaN and infinity."""
    match value:
        case str():
            return printable(value)
        case float() if not math.isfinite(value):
            return None
        case dict():
            return {printable(str(key)): storable(member) for key, member in value.items()}
        case list() | tuple():
            return [storable(item) for item in value]
    return value


def nests_deeper_than(value: object, limit: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    members = value.values() if isinstance(value, dict) else value
    return limit == 0 or any(nests_deeper_than(member, limit - 1) for member in members)


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """A list in words: "a, b and c"."""
    *head, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(head)} {conjunction} {last}" if head else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
