"""Bytes to text to JSON, for files as people save them."""

import codecs
import json
from collections.abc import Iterator
from typing import Any

from scoring.core.problems import InputError, Problem

CUT_OFF = "The JSON is cut off before its end."

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def encoding_of(head: bytes) -> str:
    """The encoding that a file's first bytes show: by their mark, or by the zeros of UTF-16's ASCII."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if len(head) >= 2 and head[:2].count(0) == 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8-sig"


def decode(content: bytes, file: str) -> str:
    encoding = encoding_of(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        message = f"This is not valid {error.encoding.upper()} text. Save the file as UTF-8."
        raise InputError(Problem(message, file, line)) from error


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. Only a line feed ends one: JSON strings may hold U+2028 and its like."""
    for number, line in enumerate(text.split("\n"), 1):
        if stripped := line.strip().lstrip("\ufeff"):  # joined files have a mark at each seam
            yield number, stripped


def parse_json(text: str, file: str, line: int = 1, **options: Any) -> Any:
    """The value of JSON text that starts at a given line of a file."""
    try:
        return json.loads(text, **options)
    except (ValueError, RecursionError) as error:
        line += error.lineno - 1 if isinstance(error, json.JSONDecodeError) else 0
        raise InputError(Problem(json_fault(error), file, line)) from None


def json_fault(error: ValueError | RecursionError) -> str:
    """Why the JSON parser gave up, as a sentence."""
    if isinstance(error, RecursionError):
        return "The JSON is nested too deeply to read."
    if not isinstance(error, json.JSONDecodeError):
        return "The JSON holds a number too long to read."
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated string"):
        return CUT_OFF
    return f"This is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})."
