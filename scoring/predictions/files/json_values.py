"""JSON read a value at a time, so that a large file is never in memory whole.

The streaming libraries refuse the NaN and Infinity that Python's writers emit.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import IO, Any

from scoring.core.text import CUT_OFF, json_fault
from scoring.predictions import limits
from scoring.predictions.files.document import DamagedError

CHUNK = 1 << 18
LONGEST_TOKEN = 16  # an error this near the end of the text may only mean that more is to come

DECODER = json.JSONDecoder(strict=False)  # a raw tab or NUL in a string is plain in its meaning
REMARKS = ("#", "//", "```")  # how a comment or a code fence begins

_SPACE = re.compile(r"(?:[\s\ufeff]++|(?:#|//|```)[^\r\n]*+)*+")


def after_remarks(text: str, start: int = 0) -> int:
    """The first place that is not white space, a comment or a code fence."""
    found = _SPACE.match(text, start)
    return found.end() if found else start


class JsonError(Exception):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class Scanner:
    def __init__(self, read: Callable[[int], str]) -> None:
        self._read = read
        self._text, self._at = "", 0
        self.line = 1

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while True:
            end = after_remarks(self._text, self._at)
            if end < len(self._text) or not self._refill():  # a comment may go on in the next chunk
                self._advance(end)
                return self._text[end : end + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                may_go_on = error.msg.startswith("Unterminated") or self._near_end(error.pos)
                if not (may_go_on and self._refill()):
                    line = self.line + self._text.count("\n", self._at, error.pos)
                    raise JsonError(json_fault(error), line) from None
            except (ValueError, RecursionError) as error:
                raise JsonError(json_fault(error), self.line) from None
            else:
                if not (self._near_end(end) and self._refill()):  # a number may go on, too
                    self._advance(end)
                    return value

    def items(self, closer: str) -> Iterator[None]:
        """Steps into an array or an object, and stops before each item for the caller to read it."""
        self._advance(self._at + 1)
        while self.peek() != closer:
            yield
            if self.peek() != closer:
                self._expect(",")
        self._advance(self._at + 1)

    def key(self) -> str:
        if self.peek() != '"':
            raise self._wanted("a name in double quotes")
        key: str = self.value()
        self._expect(":")
        return key

    def _expect(self, character: str) -> None:
        if self.peek() != character:
            raise self._wanted(repr(character))
        self._advance(self._at + 1)

    def _wanted(self, what: str) -> JsonError:
        return JsonError(f"This is not valid JSON (Expecting {what})." if self.peek() else CUT_OFF, self.line)

    def _near_end(self, place: int) -> bool:
        return len(self._text) - place < LONGEST_TOKEN

    def _advance(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._at = to

    def _refill(self) -> bool:
        held = len(self._text) - self._at
        more = self._read(max(CHUNK, min(held, limits.MAX_LINE_CHARACTERS - held)))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
            limits.check_line(self._text)
        return bool(more)


def whole_value(stream: IO[bytes]) -> object:
    """The one value of a member that a tool wrote."""
    content = stream.read(limits.MAX_LINE_CHARACTERS + 1)
    limits.check_length(len(content))
    text = content.decode(errors="replace")
    limits.check_line(text)
    try:
        return DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise DamagedError(f"A part of it is damaged. {json_fault(error)}") from None
