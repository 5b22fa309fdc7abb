import gzip
import tracemalloc
import zipfile

import pytest

from scoring.predictions import limits
from tests.scoring.predictions.uploads import edition, lines, read, refusal, rows_of, tarred, workbook, zipped

LINE = lines({"id": "lamp-000", "reply": "x" * 200})


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("MAX_UNPACKED_BYTES", 5000, gzip.compress(b" " * 6000)),
        ("MAX_UNPACKED_BYTES", 5000, zipped({"a": b" " * 3000, "b": b" " * 3000})),
        ("MAX_MEMBERS", 5, zipped({f"{number}.png": b"" for number in range(6)})),
        ("MAX_ZIP_INDEX_BYTES", 300, zipped({"x" * 400: LINE})),
        ("MAX_ARCHIVE_DEPTH", 2, zipped({"a": gzip.compress(zipped({"b": LINE}))})),
        ("MAX_SPREADSHEET_BYTES", 1000, workbook(one=[["id"]])),
        ("MAX_LINES", 50, "\n" * 60),
        ("MAX_LINE_CHARACTERS", 150, LINE * 2),
        ("MAX_LINE_CHARACTERS", 150, f"[{LINE}]"),
        ("MAX_LINE_CHARACTERS", 150, "id,reply\nlamp-000," + '"a\nb",' * 100),
        ("MAX_LINE_VALUES", 50, lines({"id": "lamp-000", "answer": [[]] * 60})),
        ("MAX_COLUMNS", 4, "id,reply,a,b,c\n"),
        ("MAX_NESTING", 3, lines({"id": "lamp-000", "answer": [[[[1]]]]}) + LINE),
        ("MAX_RECORDS", 7, LINE * 8),
        ("MAX_ROWS", 7, LINE * 8),
        ("MAX_REPEATS", 7, LINE * 8),
        ("MAX_KEPT_BYTES", 700, LINE * 8),
        ("MAX_PROBLEMS", 7, "{}\n" * 20),
    ],
    ids=lambda value: value if str(value).startswith("MAX") else "",
)
def test_a_refusal_states_the_limit(monkeypatch, limit, value, content):
    monkeypatch.setattr(limits, limit, value)
    assert f" {value:,} " in refusal(content)


def test_frames_are_never_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 5000)
    assert len(rows_of(zipped({"step.PNG": bytes(100_000), "p.jsonl": LINE}))) == 1


def test_methods_with_no_bound_on_memory_are_refused():
    assert "unusual method" in refusal(zipped({"p.jsonl": LINE}, zipfile.ZIP_BZIP2))


def test_a_tars_headers_are_bounded():
    assert "impossible size" in refusal(tarred({"x" * 5000: LINE}))


def test_endless_nesting_is_a_problem():
    assert "nested" in refusal("[" * 100_000)


@pytest.mark.parametrize("wrap", ["{}", "[{}]"])
def test_a_large_file_is_never_held_whole(wrap):
    record = lines({"id": "lamp-000", "reply": "a", "image": "x" * 200_000})
    content = wrap.format(("" if wrap == "{}" else ",").join([record] * 100)).encode()
    edition()
    tracemalloc.start()
    try:
        assert len(read(content).rows) == 100
        assert tracemalloc.get_traced_memory()[1] < len(content) / 4
    finally:
        tracemalloc.stop()
