"""Small files that would cost a parser dearly."""

import io
import os
import resource
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from scoring.core.clips import stills_of, video_of
from scoring.predictions import Reading
from tasks_app.submissions import capped
from tasks_app.submissions.uploads import Upload
from tests.scoring.predictions.uploads import lines, parquet, table, workbook, zipped

pytestmark = pytest.mark.django_db


def reading(version, content):
    return Upload(version, [SimpleUploadedFile("p", content)]).reading


def wide_workbook(cells):
    book = zipfile.ZipFile(io.BytesIO(workbook(one=[["id"]])))
    members = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    return zipped(members | {sheet: members[sheet].replace(b"</row>", b"<c/>" * cells + b"</row>")})


def test_a_thread_that_has_drawn_a_clip_does_not_stall_the_reader(practice, monkeypatch):
    monkeypatch.setattr(capped, "PATIENCE", 3)
    Image.new("RGB", (640, 480)).save(picture := io.BytesIO(), "PNG")
    with ThreadPoolExecutor(1) as other_request:
        assert other_request.submit(lambda: stills_of(video_of([picture.getvalue()] * 9, seconds=3))).result()

        read = reading(practice, lines({"id": "lamp-p001", "reply": "FINAL_JSON: {}"}).encode())

    assert (len(read.rows), read.problems) == (1, [])


def test_a_file_that_needs_much_memory_is_refused(practice, monkeypatch):
    monkeypatch.setattr(capped, "BASE_MEMORY_MIB", 60)
    [problem] = reading(practice, wide_workbook(3_000_000)).problems
    assert "takes over 61 MiB of memory" in problem.message


def test_a_file_that_needs_much_time_is_refused(practice, monkeypatch):
    monkeypatch.setattr(capped, "BASE_CPU_SECONDS", 1)
    cells = [["lamp-p001", repr([{"a": 1}] * 19_000)]] * 80
    [problem] = reading(practice, zipped({"p.csv": table(["id", "reply"], *cells)})).problems
    assert "takes over 1 second" in problem.message


def test_more_replies_than_may_be_kept_are_refused(practice, monkeypatch):
    monkeypatch.setattr(capped, "MAX_KEPT_MIB", 1)
    [problem] = reading(
        practice, zipped({"p": lines({"id": "lamp-p001", "answer": {"actions": "a " * 600_000}})})
    ).problems
    assert "at most 1 MiB of short replies" in problem.message


def test_the_child_reads_parquet_and_gets_the_levels_that_it_needs(practice):
    level = practice.level_sets.get(task_name="lamp").levels.first()
    found = reading(
        practice, parquet([{"id": level.slug, "output": level.problem.solution(), "response": "No."}])
    )
    assert [*found.questions[0].candidates] == ["output", "response"]


def test_a_fault_of_the_reader_is_not_blamed_on_the_file(practice, monkeypatch):
    monkeypatch.setattr("tasks_app.submissions.uploads.examine", lambda *_, **__: 1 / 0)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        reading(practice, b"{}")


def test_long_replies_earn_time(practice, monkeypatch):
    def report_cap(*_, shelf, **__):
        shelf.shortened("a" * 5000)
        return Reading(media_skipped=resource.getrlimit(resource.RLIMIT_CPU)[0])

    monkeypatch.setattr(capped, "SHELVED_PER_SECOND", 1000)
    monkeypatch.setattr("tasks_app.submissions.uploads.examine", report_cap)
    assert reading(practice, b"{}").media_skipped == capped.BASE_CPU_SECONDS + 5


def test_the_reader_gives_way_to_pages(practice, monkeypatch):
    monkeypatch.setattr(
        "tasks_app.submissions.uploads.examine", lambda *_, **__: Reading(media_skipped=os.nice(0))
    )
    before = os.nice(0)

    assert reading(practice, b"{}").media_skipped == max(before, 10)
    assert os.nice(0) == before
