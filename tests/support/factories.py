"""Small editions, users and scored uploads, all made by the site's own code."""

import json
from functools import cache
from random import Random

import pytest

import scoring
from scoring.core.benchmarks import PRACTICE
from scoring.datasets.practice import SEED


@cache
def _generated(task, count):
    return json.dumps(list(scoring.TASKS[task].practice.generate(SEED, count)))


def records(task, count=10):
    """Fresh copies of some generated records."""
    return json.loads(_generated(task, count))


def dataset(**records_by_task):
    data = scoring.Dataset()
    for task, task_records in records_by_task.items():
        for record in task_records:
            data.add(scoring.TASKS[task], record, "test")
    return data


def load_edition(slug="simverse", **records_by_task):
    """Store records as an edition, and return its current version."""
    from tasks_app.catalog.ingest import Origin, ingest

    return ingest(dataset(**records_by_task), Origin("test data"), slug)[0].version


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def write_lines(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(json_lines(rows))
    return path


def answers(task, *, right, wrong=0, count=10):
    """Rows that solve the first `right` of the generated levels, and are unreadable on the next `wrong`."""
    levels = list(dataset(**{task: records(task, count)})[task].values())
    solve = scoring.TASKS[task].practice.solver.answer  # A copy of the answer key would not be ranked.
    return [{"task": task, "id": level.id, "answer": solve(level, Random(0))} for level in levels[:right]] + [
        {"task": task, "id": level.id, "reply": "I do not know."} for level in levels[right : right + wrong]
    ]


def answer_key(task, count=10):
    levels = dataset(**{task: records(task, count)})[task].values()
    return [{"task": task, "id": level.id, "answer": level.solution()} for level in levels]


def run_jobs():
    """Do what the workers would, until no job is queued."""
    from tasks_app.submissions.judging import run_job
    from tasks_app.submissions.models import Job

    while job := Job.objects.filter(state="queued").order_by("pk").first():
        run_job(job.pk)


@cache
def _practice_levels():
    return dataset(**{task: records(task) for task in ("voi", "cube1", "cube2", "lamp")})


@pytest.fixture
def practice(db):
    """A practice edition with ten levels of each puzzle that is quick to generate, and no baselines."""
    from tasks_app.catalog.ingest import Origin, ingest_edition

    data = _practice_levels()
    return ingest_edition(PRACTICE.slug, PRACTICE, data, dict.fromkeys(data, Origin("tests", True))).version


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("the-researcher", password="a long password")


@pytest.fixture
def other_user(django_user_model):
    return django_user_model.objects.create_user("someone-else", password="a long password")


@pytest.fixture
def api(user):
    """A client that sends `user`'s token."""
    from django.test import Client

    from tasks_app.accounts.models import ApiToken

    return Client(headers={"Authorization": f"Bearer {ApiToken.objects.issue(user, 'tests')}"})


@pytest.fixture
def upload(user):
    """`upload(version, rows, **entry_fields)` gives a public, scored submission of `user`'s."""
    from django.core.files.base import ContentFile

    from tasks_app.submissions import intake
    from tasks_app.submissions.models import Submission

    def upload(version, rows, *, score=True, **fields):
        fields = {"owner": user, "model": "Test model", "visibility": "public"} | fields
        submission = intake.submit(
            Submission(version=version, **fields), [ContentFile(json_lines(rows), "p.jsonl")]
        )
        if score:
            run_jobs()
        return Submission.objects.get(pk=submission.pk)

    return upload


@pytest.fixture(autouse=True)
def _no_boards_from_other_tests(request):
    if {"db", "transactional_db", "live_server"} & set(request.fixturenames):
        from django.core.cache import caches

        caches["boards"].clear()
