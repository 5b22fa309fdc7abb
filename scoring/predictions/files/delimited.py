"""CSV and TSV, with whichever separator the saving program chose."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from scoring.predictions import limits
from scoring.predictions.files.document import BadFileError, Entries, Upload
from scoring.predictions.files.table import ROWS_SEARCHED, Row, find_header, table_entries

DELIMITERS = ",\t;|"

csv.field_size_limit(limits.MAX_LINE_CHARACTERS)  # the default is shorter than a long reply


def find_delimiter(head: str, upload: Upload) -> str:
    """The separator that gives the clearest header. Counting would be misled by the commas of replies."""

    def clarity(delimiter: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
            rows.extend(islice((cells for cells in reader if "".join(cells).strip()), ROWS_SEARCHED))
        header = find_header(rows, upload)
        return (header.certainty, len(rows[0])) if header else (0, 0)

    return max(DELIMITERS, key=clarity)


def delimited_entries(name: str, lines: Iterable[str], delimiter: str, upload: Upload) -> Entries:
    return table_entries(name, _rows(lines, delimiter), upload)


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    start, length = 1, 0

    def measured() -> Iterator[str]:
        nonlocal length
        for line in lines:
            length += len(line)
            limits.check_length(length)
            yield line.removeprefix("\ufeff")
        if length:  # the parser wants more in the middle of a row
            raise BadFileError(f"A quote in the row at line {start} is never closed: the file is cut off.")

    reader = csv.reader(measured(), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield start, cells
            start, length = reader.line_num + 1, 0
    except csv.Error as error:
        raise BadFileError(f"The row at line {start} cannot be read ({error}).") from None
