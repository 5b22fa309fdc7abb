"""The records of CSV, TSV and workbooks, wherever on the page the table begins."""

import csv
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import IO, Any

from scoring.predictions.names import ID_NAME, Role, column_key, role_of
from scoring.predictions.records import BadFileError, BadRecordError, DamagedError, Document, Upload

SPREADSHEET = "xlsx"
ROWS_SEARCHED = 30
WANTED = "Upload a table with a header row, or JSON Lines with an id and a reply on each line."
LEFT_OUT = "names no level and holds no answer, so it was left out."
TOO_WIDE = "The row has more cells than the header. Name every column, and put each reply in double quotes."
BACKSLASHES = (
    "Quotes in this table are escaped with a backslash, as R and Spark write them, so its replies cannot be "
    "read exactly. Save it as JSON Lines, or as CSV with doubled quotes."
)

Row = tuple[int, list[str]]

csv.field_size_limit(sys.maxsize)  # the default is shorter than a long reply


def delimited_document(name: str, start: str, stream: IO[str], upload: Upload) -> Document:
    """The separator is the one that gives the clearest header. Replies' commas would mislead a count."""
    if re.search(r'\{\\"\w', start) and not re.search(r'[{\[]"+\w', start):
        raise DamagedError(BACKSLASHES)

    def clarity(delimiter: str) -> tuple[int, int]:
        rows: list[Row] = []
        with suppress(BadFileError):
            rows.extend(islice(_delimited_rows(stream, delimiter), ROWS_SEARCHED))
        return _header(rows, upload)[0], len(rows[0][1]) if rows else 0

    delimiter = max(",\t;|", key=clarity)
    entries = _entries(name, _delimited_rows(stream, delimiter), upload)
    return Document(name, "TSV" if delimiter == "\t" else "CSV", entries)


def _delimited_rows(stream: IO[str], delimiter: str) -> Iterator[Row]:
    def lines() -> Iterator[str]:
        stream.seek(0)
        yield from (line.removeprefix("\ufeff") for line in stream)
        if reader.line_num >= start:  # the parser wants more in the middle of a row
            raise DamagedError(f"A quote in the row at line {start} is never closed: the file is cut off.")

    start, reader = 1, csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        if _width(cells):
            yield start, cells
        start = reader.line_num + 1


def sheets(name: str, stream: IO[bytes], upload: Upload) -> list[Document]:
    import openpyxl  # which parses through defusedxml

    with warnings.catch_warnings(action="ignore"):
        written = computed = openpyxl.load_workbook(stream, keep_links=False).worksheets
        if any(cell.data_type == "f" for sheet in written for cell in _cells(sheet).values()):
            computed = openpyxl.load_workbook(stream, keep_links=False, data_only=True).worksheets
    labels = [f"{name} [{sheet.title}]" if written[1:] else name for sheet in written]
    return [
        Document(label, SPREADSHEET, _entries(label, _sheet_rows(*pair), upload), bundled=len(written) > 1)
        for label, *pair in zip(labels, written, computed, strict=True)
    ]


def _cells(sheet: Any) -> dict[tuple[int, int], Any]:
    return dict(sheet._cells)  # the public ways fill in the whole rectangle out to any stray cell


def _sheet_rows(written: Any, computed: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), cell in _cells(written).items():
        # A reply that starts with "=" is stored as a formula, which comes to nothing.
        result = computed.cell(row, column)
        value = cell.value if result.value in (None, 0) or result.data_type == "e" else result.value
        if value is not None:
            rows[row][column] = unescape(str(value))
    for merged in written.merged_cells.ranges:  # as pandas writes an index of several levels
        for row in range(merged.min_row + 1, merged.max_row + 1):
            if row in rows:
                rows[row][merged.min_col] = rows[merged.min_row].get(merged.min_col, "")
    for number, cells in sorted(rows.items()):
        if _width(list(cells.values())):
            yield number, [cells.get(column, "") for column in range(1, max(cells) + 1)]


def _header(rows: list[Row], upload: Upload) -> tuple[int, int]:
    """How certain the header is, and its place among the rows, or -1 for a table that has none."""
    widths = [_width(cells) for _, cells in rows]
    for place, (_, cells) in enumerate(rows):
        names = [column_key(cell) for cell in cells if len(cell) < 40]
        has_replies = any(role_of(name) in (Role.REPLY, Role.ANSWER) for name in names)
        if len(cells) > 1 and any(map(upload.index.knows, cells)):
            return 2, place - 1 if place and len(rows[place - 1][1]) > 1 else -1
        if has_replies and widths[place] > 1 and any(map(ID_NAME.search, names)):
            return 3, place
    return (1, widths.index(max(widths))) if max(widths, default=0) > 1 else (0, -1)


def _entries(name: str, found: Iterator[Row], upload: Upload) -> Iterator[tuple[int, object]]:
    is_sheet = name.endswith(("]", ".xlsx"))
    if not (rows := list(islice(found, None if is_sheet else 2 * ROWS_SEARCHED))):
        return
    certainty, place = _header(rows[:ROWS_SEARCHED], upload)
    if not certainty or place == len(rows) - 1:
        fault = "has no rows below a header" if certainty else "is neither JSON nor a table"
        raise BadFileError(f"The file {fault}. {WANTED}")
    titles = rows[place][1] if place >= 0 else []
    is_open = place < 0 or is_sheet  # a sheet's last columns may have no title
    width = max(len(cells) for _, cells in rows[place + 1 :]) if is_open else 0
    columns: dict[str, str] = {}
    for number, title in enumerate([*map(str.strip, titles), *[""] * (width - len(titles))], 1):
        column = f"{title} {number}" if column_key(title) in columns else title or f"column {number}"
        columns[column_key(column)] = column
    for line, cells in chain(rows[place + 1 :], found):
        if cells == titles:  # joined files repeat their header
            continue
        if _is_remark(cells, upload):
            upload.reading.warn(f"{name}, line {line}, {LEFT_OUT}")
        elif _width(cells[len(columns) :]):
            yield line, BadRecordError(TOO_WIDE)
        else:
            yield line, dict(zip_longest(columns.values(), cells[: len(columns)], fillvalue=""))


def _is_remark(cells: list[str], upload: Upload) -> bool:
    """A footnote or a total: a lone cell, or a line of figures, that cannot be a row's id and answer."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    if any(upload.index.knows(cell) or "{" in cell for cell in filled):
        return False
    is_prose = " " in filled[0] or not any(map(str.isdigit, filled[0]))
    return (len(filled) == 1 and is_prose) or filled[0].lower().startswith(("total", "average", "mean", "#"))


def _width(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
