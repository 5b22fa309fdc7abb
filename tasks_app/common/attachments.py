"""Responses that a browser saves as files."""

from collections.abc import Callable, Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

from scoring.drawing.charts import CONTENT_TYPES
from scoring.reports.escaping import as_csv

HELD_BYTES = 16 * 2**20


def attachment(content: str | bytes, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition or ""})


def written_attachment(
    write: Callable[[IO[bytes]], None], filename: str, content_type: str
) -> HttpResponseBase:
    """What `write` puts in a file. If that is large, it is sent from the disk."""
    file = SpooledTemporaryFile(HELD_BYTES)  # noqa: SIM115 - the response closes it
    write(file)
    is_large = file.tell() > HELD_BYTES
    file.seek(0)
    if is_large:
        return FileResponse(file, as_attachment=True, filename=filename, content_type=content_type)
    with file:
        return attachment(file.read(), filename, content_type)


def csv_attachment(rows: Iterable[Sequence[object]], filename: str) -> HttpResponse:
    return attachment(as_csv(rows), filename, "text/csv; charset=utf-8")


def chart_attachment(picture: bytes, name: str, kind: str) -> HttpResponse:
    return attachment(picture, f"{name}.{kind}", CONTENT_TYPES[kind])
