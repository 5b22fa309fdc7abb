"""Bytes to text to JSON, for files as people save them."""

import json
from collections.abc import Iterator
from importlib import import_module
from typing import IO, Any

from charset_normalizer import from_bytes

from scoring.core.problems import InputError, Problem
from scoring.core.values import Record

CUT_OFF = "The JSON is cut off before its end."
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(content: bytes, file: str) -> str:
    """The text of a file in any of `ENCODINGS`. Raises `InputError` for one that is in none."""
    # The start of a file is plain, whereas replies can look like the mess that a wrong encoding makes.
    best = from_bytes(
        content, steps=1, chunk_size=32, threshold=99, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if best is None:
        raise InputError(Problem("This is not text in a known encoding. Save the file as UTF-8.", file))
    return str(best)


def parquet_records(stream: IO[bytes]) -> list[Record]:
    """The rows of a Parquet file as plain JSON values. Pictures and other binary cells become None."""
    parquet = import_module("pyarrow.parquet")  # slow to import, and seldom needed
    rows = parquet.ParquetFile(stream).read(use_threads=False).to_pylist(maps_as_pydicts="strict")
    records: list[Record] = json.loads(json.dumps(rows, default=lambda _: None))
    return records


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
