"""Large files are read piece by piece, and long texts wait on a shelf. Neither may change a row."""

import json
import tracemalloc

import pytest

from scoring.predictions import Shelf, examine, files_on_disk
from scoring.predictions.shelf import LongText, whole
from tests.scoring.predictions.uploads import edition, lines, parquet, sources, table, zipped

PADDING = "Let me think, 30° → then. " * 400
SOLVED = f"FINAL_JSON: {json.dumps(edition()['lamp']['lamp-000'].solution())}"
BY_ID = {
    "lamp-000": f"{PADDING}{SOLVED}\n{PADDING}",
    "lamp-001": f"{PADDING}<think>{PADDING}",
    "lamp-002": PADDING,
}
RECORDS = [{"id": key, "reply": reply} for key, reply in BY_ID.items()]
FORMS = {
    "json lines": lines(*RECORDS),
    "half a last line": lines(*RECORDS) + '{"id": "lamp-002", "re',
    "list": RECORDS,
    "list with a mark": "\ufeff" + json.dumps(RECORDS),
    "utf-16": json.dumps(BY_ID).encode("utf-16"),
    "wrapped map": {"model": "m", "score": float("nan"), "predictions": BY_ID},
    "blocks": [
        {"id": key, "content": [{"type": "text", "text": part} for part in (reply[:5000], reply[5000:])]}
        for key, reply in BY_ID.items()
    ],
    "json in a cell": table(
        ["id", "response"], *([key, json.dumps({"content": reply})] for key, reply in BY_ID.items())
    ),
    "csv": table(["id", "reply"], *BY_ID.items()),
    "parquet": parquet(RECORDS),
    "a file a level": zipped({f"{key}.txt": reply for key, reply in BY_ID.items()}),
}


@pytest.fixture(autouse=True)
def _files_are_large(monkeypatch):
    for module in ("core.text", "predictions.files.unpack"):
        monkeypatch.setattr(f"scoring.{module}.HELD_WHOLE", 30_000)


def read(content):
    return examine(sources({"p": content}), edition(), shelf=Shelf())


@pytest.mark.parametrize("form", FORMS)
def test_long_replies_are_judged_whole(form):
    reading = read(FORMS[form])
    assert not reading.problems
    assert all(isinstance(row.reply, LongText) for row in reading.rows)
    assert {row.id: whole(row.reply) for row in reading.rows} == BY_ID
    assert [row.state for row in reading.rows] == ["complete", "truncated", "complete"]
    assert reading.rows[0].judge(edition()["lamp"]["lamp-000"]).passed


def test_a_bare_answer_is_never_shortened():
    answer = {"actions": [], "why": PADDING}
    for cell in (answer, json.dumps(answer)):
        assert read(lines({"id": "lamp-000", "answer": cell})).rows[0].answer == answer


def test_replies_that_differ_only_in_the_middle_are_no_copies():
    files = {name: lines(*({"id": key, "reply": PADDING + name + PADDING} for key in BY_ID)) for name in "ab"}
    assert len(read(zipped(files)).rows) == 6


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines(*RECORDS[:2]) + '{"id": "lamp-002", "re\n' + lines(RECORDS[2]), "line 3"),
        (json.dumps(RECORDS)[:-9], "one valid JSON value"),
        (FORMS["csv"].encode() + "lamp-000,30°".encode("cp1252"), "Save it as UTF-8"),
    ],
    ids=["a broken line", "a list cut off", "windows text"],
)
def test_a_damaged_large_file_is_refused(content, cause):
    assert cause in str(read(content).problems[0])


@pytest.mark.parametrize("save", [lambda rows: lines(*rows), json.dumps], ids=["lines", "list"])
def test_the_replies_are_never_all_held(save, tmp_path):
    path, data = tmp_path / "p", edition()
    path.write_text(save([{"id": key, "reply": f"{n} {PADDING}"} for n in range(99) for key in BY_ID]))
    tracemalloc.start()
    reading = examine(files_on_disk([path]), data, shelf=Shelf())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(reading.rows) == 297
    assert peak < 297 * len(PADDING)  # half of what Python needs for them
