from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import scoring
from tasks_app.submissions import practice
from tasks_app.submissions.models import Submission
from tests.support.factories import answers, run_jobs

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _lamp_alone(monkeypatch):
    monkeypatch.setattr(practice, "practice_tasks", lambda: [scoring.TASKS["lamp"]])


def entries(client):
    return client.get("/api/v1/editions/practice/leaderboards/lamp/").json()["entries"]


def test_the_boards_open_with_labelled_baselines(client):
    practice.load_practice()
    practice.load_practice()

    assert [(entry["model"], entry["baseline"], entry["answered"]) for entry in entries(client)] == [
        ("Solver", True, 100),
        ("Heuristic", True, 100),
        ("Random", True, 100),
    ]
    assert client.get("/leaderboards/practice/lamp/").text.count("Built-in baseline, not a model") == 3


def test_the_sample_file_says_what_it_is_and_scores_as_the_heuristic(client, api):
    practice.load_practice()
    sample = client.get("/submit/sample.jsonl").content
    fields = {
        "file": SimpleUploadedFile("s.jsonl", sample),
        "edition": "practice",
        "model": "S",
        "visibility": "public",
    }

    api.post("/api/v1/submissions/", fields)
    run_jobs()

    assert sample.count(b"not from a model") == 100
    passed = {entry["model"]: entry["passed"] for entry in entries(client)}
    assert passed["S"] == passed["Heuristic"]


def test_new_baselines_for_the_same_levels_replace_the_old_and_keep_uploads(client, upload, monkeypatch):
    upload(practice.load_practice(), answers("lamp", right=100, count=100))
    lamp = scoring.TASKS["lamp"]
    monkeypatch.setitem(scoring.TASKS, "lamp", replace(lamp, practice=replace(lamp.practice, version=99)))
    old = set(Submission.objects.filter(owner=None))

    assert practice.load_practice().number == 1
    assert len(entries(client)) == 4
    assert old.isdisjoint(Submission.objects.all())
