"""The sheets of an xlsx workbook. openpyxl parses them through defusedxml."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import IO, Any

from scoring.predictions import limits
from scoring.predictions.files.document import SPREADSHEET, Document, Upload
from scoring.predictions.files.streams import check_member, unpacking
from scoring.predictions.files.table import Row, table_entries
from scoring.predictions.limits import LimitError

CELL_CHARACTERS = 32_767
ANY_FAULT = Exception  # openpyxl has no error of its own for a malformed workbook


def sheets(
    name: str, stream: IO[bytes], archive: zipfile.ZipFile, upload: Upload, *, bundled: bool
) -> Iterator[Document]:
    import openpyxl

    size = sum(member.file_size for member in archive.infolist())
    if size > limits.MAX_SPREADSHEET_BYTES:  # a workbook's texts are all loaded at once
        raise LimitError(
            f"A spreadsheet may unpack to at most {limits.MAX_SPREADSHEET_BYTES:,} bytes. Save it as CSV."
        )
    upload.budget.unpacked.add(size)
    for member in archive.infolist():
        check_member(member)
    with unpacking(ANY_FAULT), warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    with closing(workbook):
        several = len(workbook.worksheets) > 1
        for sheet in workbook.worksheets:
            label = f"{name} [{sheet.title}]" if several else name
            entries = table_entries(label, _rows(sheet, upload), upload)
            yield Document(label, SPREADSHEET, entries, bundled or several)


def _rows(sheet: Any, upload: Upload) -> Iterator[Row]:
    for number, cells in enumerate(_cells(sheet), 1):
        upload.budget.lines.add(1 + len(cells) // 100)  # one far cell pads its whole row
        yield number, cells


def _cells(sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # writers often state them wrongly
    with unpacking(ANY_FAULT):
        for values in sheet.iter_rows(values_only=True):
            yield ["" if value is None else unescape(str(value)) for value in values]
