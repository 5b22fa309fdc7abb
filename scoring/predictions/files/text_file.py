"""Decoding a text file as a stream, and telling JSON Lines, JSON and tables apart by its head."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress

from scoring.core.text import encoding_of
from scoring.predictions import limits
from scoring.predictions.files.delimited import delimited_entries, find_delimiter
from scoring.predictions.files.document import BadFileError, Document, Upload
from scoring.predictions.files.json_records import document_entries, line_entries
from scoring.predictions.files.json_values import CHUNK, after_remarks

LINES_SNIFFED = 20

_NOT_UTF8 = re.compile("[\udc80-\udcff]+")
_JSON_START = re.compile(r'\{|\[\s*([\[\]{"\d]|$)')


class _Text:
    def __init__(self, name: str, stream: io.BufferedReader, upload: Upload) -> None:
        self._name, self._upload = name, upload
        head = stream.peek()
        encoding = encoding_of(head)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        self.head = head.decode(encoding, "replace").lstrip("\ufeff")
        # With no translation, lines end at CR and LF only: never at U+2028 and its like.
        self._text = io.TextIOWrapper(stream, encoding, errors, newline="")

    def read(self, size: int) -> str:
        return self._mended(self._text.read(size))

    def lines(self) -> Iterator[str]:
        """Split a chunk at a time, which keeps the checks off the path of each line."""
        while chunk := self._text.read(CHUNK):
            chunk += self._text.readline(limits.MAX_LINE_CHARACTERS + 1)
            last = max(chunk.rfind("\n", 0, -1), chunk.rfind("\r", 0, -2)) + 1
            limits.check_line(chunk[last:])  # only the last line can be longer than a chunk
            lines = io.StringIO(self._mended(chunk[:last]), newline="").readlines()
            self._upload.budget.lines.add(len(lines) + 1)
            yield from lines
            yield self._mended(chunk[last:])

    def _mended(self, text: str) -> str:
        with suppress(UnicodeEncodeError):
            text.encode()  # far quicker than searching for the escaped bytes
            return text
        self._upload.reading.warn(f"{self._name} is not all UTF-8; the rest was read as Windows-1252.")
        return _NOT_UTF8.sub(
            lambda found: found[0].encode("ascii", "surrogateescape").decode("cp1252", "replace"), text
        )


def text_document(name: str, stream: io.BufferedReader, upload: Upload, *, bundled: bool) -> Document:
    text = _Text(name, stream, upload)
    head = text.head[after_remarks(text.head) :].rstrip()
    if head.count("\0") > len(head) / 10 and not _JSON_START.match(head):
        raise BadFileError("This is neither text nor an archive or a spreadsheet that can be read.")
    if not head or _is_json_lines(head):
        return Document(name, "JSON Lines", line_entries(text.lines()), bundled)
    if _JSON_START.match(head):
        container = "JSON Lines" if head.startswith("{") and not re.search("[\r\n]", head) else "JSON"
        return Document(name, container, document_entries(text.read, upload.index), bundled)
    delimiter = find_delimiter(text.head, upload)
    container = "TSV" if delimiter == "\t" else "CSV"
    return Document(name, container, delimited_entries(name, text.lines(), delimiter, upload), bundled)


def _is_json_lines(head: str) -> bool:
    """Several lines of which some is a whole object, unless the first opens a longer value."""
    lines = [line.strip() for line in re.split(r"[\r\n]+", head, maxsplit=LINES_SNIFFED)[:LINES_SNIFFED]]
    if len(lines) < 2 or (_JSON_START.match(head) and lines[0].endswith(("{", "[", ":"))):
        return False
    if head.startswith("[") and not lines[0].endswith("]"):
        return False
    if head.startswith("{") and lines[1].startswith("{"):
        return True
    return any(map(_is_object, lines[:1] if head.startswith("{") else lines))


def _is_object(line: str) -> bool:
    try:
        return line.startswith("{") and bool(json.loads(line))
    except (ValueError, RecursionError):
        return False
