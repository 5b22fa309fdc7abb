"""Responses that a browser saves as files."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def attachment(content: str | bytes, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition or ""})


def csv_attachment(rows: Iterable[Sequence[object]], filename: str) -> HttpResponse:
    response = attachment("", filename, "text/csv; charset=utf-8")
    csv.writer(response).writerows([_inert(cell) for cell in row] for row in rows)
    return response


def _inert(cell: object) -> object:
    """Users' text must stay text: a spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
