from dataclasses import replace

import pytest

import scoring
from tasks_app.operations.sweeper import sweep_jobs
from tasks_app.submissions.judging import run_next_job
from tasks_app.submissions.models import Prediction, Submission
from tests.support.factories import answers, load_edition, records, run_jobs

pytestmark = pytest.mark.django_db


def board(client):
    return client.get("/api/v1/editions/simverse/leaderboards/lamp/").json()["entries"]


def test_a_loaded_edition_gets_its_baselines_once_and_workers_make_their_answers(client, monkeypatch):
    load_edition(lamp=records("lamp"))
    sweep_jobs()
    sweep_jobs()
    assert [prediction.answer for prediction in Prediction.objects.all()] == [None] * 20

    run_jobs()
    assert {(entry["model"], entry["baseline"], entry["answered"]) for entry in board(client)} == {
        ("Random", True, 10),
        ("Heuristic", True, 10),
    }
    assert all(set(entry["kinds"]) <= {"passed", "failed"} for entry in board(client))

    old, lamp = set(Submission.objects.all()), scoring.TASKS["lamp"]
    monkeypatch.setitem(scoring.TASKS, "lamp", replace(lamp, practice=replace(lamp.practice, version=99)))
    sweep_jobs()
    assert Submission.objects.count() == 2
    assert old.isdisjoint(Submission.objects.all())


def test_an_upload_does_not_wait_for_the_baselines(client, upload):
    version = load_edition(lamp=records("lamp"))
    sweep_jobs()
    upload(version, answers("lamp", right=10), score=False)

    run_next_job()

    assert [entry["model"] for entry in board(client)] == ["Test model"]
