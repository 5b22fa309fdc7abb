"""The language's blanks and numbers, which follow JavaScript's."""

import math
import re
from collections.abc import Sequence
from typing import TypeVar

from scoring.core.values import quoted

BLANKS = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
NO_SUCH_OBJECT = 10**9

_BLANK_RUN = re.compile(f"[{BLANKS}]+")
_PLACEHOLDERS = {
    "WHOLE": "([0-9]+)",
    "POSITIVE": r"([0-9]+(?:\.[0-9]+)?)",
    "NUMBER": r"(-?[0-9]+(?:\.[0-9]+)?)",
    "SIGN": " ?([<>]) ?",
    "COMMA": " ?, ?",
}
_LEADING_INTEGER = re.compile("[+-]?[0-9]+")
_LEADING_REAL = re.compile(r"[+-]?(Infinity|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)")

Thing = TypeVar("Thing")


class BadLineError(ValueError):
    """The message is a clause that says what is wrong with the line."""


def trimmed(text: str) -> str:
    return text.strip(BLANKS)


def single_spaced(text: str) -> str:
    return _BLANK_RUN.sub(" ", text)


def form(template: str, flags: int = 0) -> re.Pattern[str]:
    """A pattern for single-spaced text, in which `{WHOLE}`, `{NUMBER}` and the like stand for tokens."""
    return re.compile(template.format(**_PLACEHOLDERS), flags | re.ASCII)


def object_number(word: str) -> int:
    """The whole number that a word starts with, however many digits it has."""
    if not (found := _LEADING_INTEGER.match(word)):
        raise BadLineError(f"{quoted(word)} is not an object’s number")
    return int(max(-1, min(float(found[0]), NO_SUCH_OBJECT)))


def leading_real(word: str) -> float:
    if not (found := _LEADING_REAL.match(word)):
        raise BadLineError(f"{quoted(word)} is not a number")
    return float(found[0])


def above_zero(digits: str, keyword: str) -> float:
    value = float(digits)
    if not 0 < value < math.inf:
        raise BadLineError(f"the number after '{keyword}' {'is too large' if value else 'must be above 0'}")
    return value


def numbered(things: Sequence[Thing], number: int) -> Thing | None:
    """A number that names no object is not an error."""
    return things[number] if 0 <= number < len(things) else None
