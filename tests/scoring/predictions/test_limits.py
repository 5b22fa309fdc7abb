import gzip

import pytest

from scoring.predictions import limits
from tests.scoring.predictions.samples import inspect_sample
from tests.scoring.predictions.uploads import lines, refusal, rows_of, zipped

LINE = lines({"id": "lamp-000", "reply": "x" * 200})


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("MAX_UNPACKED_BYTES", 5000, gzip.compress(b" " * 6000)),
        ("MAX_UNPACKED_BYTES", 5000, zipped({"a": b" " * 3000, "b": b" " * 3000})),
        ("MAX_ARCHIVE_DEPTH", 2, zipped({"a": gzip.compress(zipped({"b": LINE}))})),
        ("MAX_NESTING", 3, lines({"id": "lamp-000", "answer": [[[[1]]]]}) + LINE),
        ("MAX_ROWS", 7, LINE * 8),
        ("MAX_REPEATS", 7, LINE * 8),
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


def test_an_inspect_log_is_not_charged_for_its_copies_of_a_reply(monkeypatch):
    def log(reply):
        sample = inspect_sample("lamp-000", reply, events=[reply] * 8)
        return zipped({"header.json": {"eval": {"model": "m"}}, "samples/1.json": sample})

    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 5000)
    assert [row.reply for row in rows_of(log("x" * 4000))] == ["x" * 4000]
    assert " 5,000 " in refusal(log("x" * 7000))


def test_endless_nesting_is_a_problem():
    assert "nested" in refusal("[" * 100_000)
