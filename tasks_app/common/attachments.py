"""Responses that a browser saves as files."""

from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from scoring.drawing.charts import CONTENT_TYPES
from scoring.reports.escaping import as_csv


def attachment(content: str | bytes, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition or ""})


def csv_attachment(rows: Iterable[Sequence[object]], filename: str) -> HttpResponse:
    return attachment(as_csv(rows), filename, "text/csv; charset=utf-8")


def chart_attachment(picture: bytes, name: str, kind: str) -> HttpResponse:
    return attachment(picture, f"{name}.{kind}", CONTENT_TYPES[kind])
