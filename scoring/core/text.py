"""Bytes to text to JSON, for files as people save them."""

import io
import json
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import IO, Any

from charset_normalizer import CharsetMatch, from_bytes

from scoring.core.problems import InputError, Problem
from scoring.core.values import Record

CUT_OFF = "The JSON is cut off before its end."
HELD_WHOLE = 16 * 2**20  # bytes: a larger file is read piece by piece
PARQUET_BATCH = 4  # rows

_zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
_PACKED_FROM = 256  # bytes
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"  # no UTF-8 starts so


def decode(content: bytes, file: str) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `InputError` for any other."""
    return str(_decoded(content, file))


def _decoded(content: bytes, file: str) -> CharsetMatch:
    # No sample is weighed, since replies can look like the mess that a wrong encoding makes.
    encodings = [_unicode_form(content), "cp1252"]
    best = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if best is None:
        raise InputError(Problem("This is not text in a known encoding. Save the file as UTF-8.", file))
    return best


def _unicode_form(start: bytes) -> str:
    return json.detect_encoding(start).removesuffix("-sig")


def text_stream(stream: IO[bytes], file: str) -> IO[str]:
    """As `decode`, piece by piece, and with any byte order mark of UTF-8. A large file must be Unicode."""
    start = stream.read(HELD_WHOLE)
    encoding = _unicode_form(start) if stream.read(1) else _decoded(start, file).encoding
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, newline="")


def pack(text: str) -> bytes:
    """Any text, even with half a surrogate pair, as bytes: compressed, unless it is short."""
    content = text.encode(errors="surrogatepass")
    return content if len(content) < _PACKED_FROM else bytes(_zstd.compress(content, 1))


def unpack(content: bytes) -> str:
    """The text that `pack` was given. Plain UTF-8 of any length is read too."""
    plain: bytes = _zstd.decompress(content) if content.startswith(_ZSTD_MAGIC) else content
    return plain.decode(errors="surrogatepass")


def parquet_records(stream: IO[bytes]) -> Iterator[Record]:
    """The rows of a Parquet file as plain JSON values. Pictures and other binary cells become None."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own reserves 1 GB, and frees late
    parquet = import_module("pyarrow.parquet")  # slow to import, and seldom needed
    file = parquet.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
    for batch in file.iter_batches(PARQUET_BATCH, use_threads=False):
        for row in batch.to_pylist(maps_as_pydicts="strict"):
            yield json.loads(json.dumps(row, default=lambda _: None))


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
