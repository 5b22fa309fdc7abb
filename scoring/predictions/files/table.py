"""Rows of cells as records, wherever on the page the table begins."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from scoring.predictions import limits
from scoring.predictions.columns import CONTENT_KEYS, ID_KEYS, column_key
from scoring.predictions.files.document import BadFileError, Entries, Entry, Unreadable, Upload

ROWS_SEARCHED = 30
WANTED = 'Upload a table with a header row, or JSON Lines such as {"id": "lamp-000", "reply": "..."}.'

Row = tuple[int, list[str]]


class Header(NamedTuple):
    certainty: int
    place: int
    """Among the rows that are not blank; -1 for a table that has no header."""


def find_header(rows: Sequence[list[str]], upload: Upload) -> Header | None:
    """The row with known names, else the one above the first level's id, else the first of the widest."""
    options = upload.options
    ids = {*ID_KEYS, column_key(options.id_column or "id")}
    contents = {*CONTENT_KEYS, "actions", "completed", column_key(options.reply_column or "reply")}
    widths = [_width(cells) for cells in rows]
    for place, cells in enumerate(rows):
        names = set(map(column_key, cells))
        is_indexed = not cells[0]  # pandas leaves its index unnamed
        if names & contents and (names & ids or (is_indexed and _starts_with_id(rows, place + 1, upload))):
            return Header(3, place)
        if widths[place] > 1 and any(map(upload.index.knows, cells)):
            return Header(2, place - 1 if place and widths[place - 1] > 1 else -1)
    widest = max(widths, default=0)
    return Header(1, widths.index(widest)) if widest > 1 else None


def _starts_with_id(rows: Sequence[list[str]], place: int, upload: Upload) -> bool:
    return place < len(rows) and upload.index.knows(rows[place][0])


def table_entries(name: str, rows: Iterator[Row], upload: Upload) -> Entries:
    filled = (row for row in map(_within_limit, rows) if _width(row[1]))
    top = _top(filled)
    if not top:
        return
    if (header := find_header([cells for _, cells in top], upload)) is None:
        raise BadFileError(f"The file is neither JSON nor a table. {WANTED}")
    titles = top[header.place][1] if header.place >= 0 else [""] * max(len(cells) for _, cells in top)
    if header.place == len(top) - 1 < ROWS_SEARCHED - 1:
        raise BadFileError(f"The file has no rows below a header. {WANTED}")
    columns = _column_names(titles)
    for line, cells in chain(top[header.place + 1 :], filled):
        upload.budget.lines.add(len(columns) // 50)  # even a short row costs every column
        if cells == titles:  # joined files repeat their header
            continue
        if _is_remark(cells, upload):
            upload.reading.warn(
                f"{name}, line {line}, names no level and holds no answer, so it was left out."
            )
        elif _width(cells[len(columns) :]):
            message = "The row has more cells than the header. Put double quotes around each reply."
            yield Unreadable(line, message)
        else:
            yield Entry(line, dict(zip(columns, chain(cells, [""] * len(columns)), strict=False)))


def _top(rows: Iterator[Row]) -> list[Row]:
    """The first rows, and fewer if they are huge."""
    top, size = [], 0
    for row in islice(rows, ROWS_SEARCHED):
        top.append(row)
        if (size := size + sum(map(len, row[1]))) > limits.MAX_LINE_CHARACTERS:
            break
    return top


def _within_limit(row: Row) -> Row:
    line, cells = row
    if _width(cells[limits.MAX_COLUMNS :]):
        raise BadFileError(f"A table may have at most {limits.MAX_COLUMNS:,} columns.")
    return line, cells[: limits.MAX_COLUMNS]


def _column_names(titles: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for number, title in enumerate(map(str.strip, titles), 1):
        name = f"{title} {number}" if column_key(title) in names else title or f"column {number}"
        names[column_key(name) if column_key(name) not in names else str(number)] = name
    return list(names.values())


def _is_remark(cells: list[str], upload: Upload) -> bool:
    """A footnote or a total: a lone cell, or a line of figures, that cannot be a row's id and answer."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    if any(upload.index.knows(cell) or "{" in cell for cell in filled):
        return False
    is_prose = " " in filled[0] or not any(map(str.isdigit, filled[0]))
    return (len(filled) == 1 and is_prose) or filled[0].lower().startswith(("total", "average", "mean", "#"))


def _width(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell and not cell.isspace())
