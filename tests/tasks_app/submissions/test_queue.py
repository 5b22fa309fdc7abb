import errno
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

import scoring
from scoring.lamp.level import LampLevel
from tasks_app.submissions import judging, queue
from tasks_app.submissions.judging import run_job
from tasks_app.submissions.models import Job, Result, Run, Submission
from tasks_app.submissions.removal import delete_submission
from tests.support.factories import answers, run_jobs

pytestmark = pytest.mark.django_db


@pytest.fixture
def queued(practice, upload):
    return upload(practice, answers("lamp", right=7, wrong=3), score=False)


@pytest.fixture
def announced(monkeypatch):
    counts = []
    monkeypatch.setattr(queue, "wake_workers_on_commit", counts.append)
    return counts


def make_due():
    Job.objects.update(due_at=timezone.now() - timedelta(minutes=1))


def state():
    return Submission.objects.get().state


def test_a_costly_upload_is_cut_into_jobs_and_published_at_once(practice, upload, monkeypatch):
    monkeypatch.setattr(queue, "JOB_MS", 2)
    upload(practice, answers("lamp", right=7, wrong=3), score=False)
    *first, last = Job.objects.order_by("pk")

    for job in first:
        run_job(job.pk)
    assert (len(first), state(), Run.objects.scored().count()) == (2, "running", 0)
    run_job(last.pk)
    assert (state(), Run.objects.get().scores.passed) == ("done", 7)


@pytest.mark.django_db(transaction=True)
def test_doubled_messages_score_once(practice, upload, monkeypatch):
    monkeypatch.setattr(queue, "JOB_MS", 1)
    upload(practice, answers("lamp", right=10) + answers("voi", right=10), score=False)

    def work(job_id):
        run_job(job_id)
        connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, sorted([*Job.objects.values_list("pk", flat=True)] * 3)))

    assert (state(), Result.objects.count()) == ("done", 20)
    assert set(Job.objects.values_list("attempt", flat=True)) == {1}


def test_a_lost_message_is_sent_again_but_not_at_every_sweep(queued, announced):
    queue.sweep()
    assert sum(announced) == 0

    make_due()
    queue.sweep()
    queue.sweep()
    assert sum(announced) == 1


def test_a_broker_that_is_down_does_not_fail_the_upload(
    practice, upload, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(queue.current_app, "send_task", lambda *_, **__: 1 / 0)

    with django_capture_on_commit_callbacks(execute=True) as callbacks:
        upload(practice, answers("lamp", right=1), score=False)

    assert (len(callbacks), state()) == (1, "queued")


def test_a_worker_that_lost_its_lease_writes_nothing(queued):
    stale = queue.claim(Job.objects.get().pk)
    make_due()
    queue.sweep()
    fresh = queue.claim(stale.pk)

    judging._record(stale, judging._judge(stale))
    assert not Result.objects.exists()
    judging._record(fresh, judging._judge(fresh))
    assert (state(), Result.objects.count()) == ("done", 10)


@pytest.mark.django_db(transaction=True)
def test_a_long_job_keeps_its_lease(queued, monkeypatch):
    monkeypatch.setattr(queue, "LEASE", timedelta(seconds=0.3))
    job = queue.claim(Job.objects.get().pk)

    with queue.lease_renewed(job):
        for _ in range(200):
            if Job.objects.get().due_at > job.due_at:
                break
            time.sleep(0.05)

    assert Job.objects.get().due_at > job.due_at


def test_a_job_that_kills_its_worker_fails_with_a_reason_and_can_be_retried(queued, client, user):
    for _ in range(queue.MAX_FAILURES):
        assert queue.claim(Job.objects.get().pk)
        make_due()
        queue.sweep()

    assert state() == "failed"
    client.force_login(user)
    assert "the worker stopped before it had finished" in client.get(queued.get_absolute_url()).text
    client.post(f"{queued.get_absolute_url()}retry/")
    run_jobs()
    assert state() == "done"


@pytest.mark.parametrize("shortage", [errno.ENOSPC, errno.EDQUOT, "disk_full", "out_of_memory"])
def test_a_shortage_is_an_outage_however_long_it_lasts(queued, announced, monkeypatch, shortage):
    def write(*_):
        if isinstance(shortage, int):
            raise OSError(shortage, "There is no room")
        connection.cursor().execute(f"DO $$ BEGIN RAISE {shortage}; END $$")

    with monkeypatch.context() as patch:
        patch.setattr(judging, "copy_rows", write)
        for _ in range(queue.FORGIVEN_ATTEMPTS + queue.MAX_FAILURES):
            judging.run_next_job()

    assert list(Job.objects.values_list("state", "failures")) == [("queued", 0)]
    assert sum(announced) == 0  # The sweeper sets the pace, so that workers do not spin.
    run_jobs()
    assert (state(), Run.objects.get().scores.passed) == ("done", 7)


def test_a_job_that_is_lost_while_the_disk_is_full_is_not_blamed(queued, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    for _ in range(queue.MAX_FAILURES):
        queue.claim(Job.objects.get().pk)
        make_due()
        queue.sweep()

    assert list(Job.objects.values_list("state", "failures")) == [("queued", 0)]


def test_a_fault_of_the_scorer_is_never_published(queued, monkeypatch):
    monkeypatch.setattr(LampLevel, "_apply_rules", lambda *_: 1 / 0)

    run_jobs()

    assert "the scorer broke on lamp-p00" in Submission.objects.get().failure
    assert not Run.objects.scored().exists()


def test_deleting_a_submission_in_mid_run(queued):
    job = queue.claim(Job.objects.get().pk)
    verdicts = judging._judge(job)
    delete_submission(queued)

    judging._record(job, verdicts)

    assert not Result.objects.exists()


def test_an_upgrade_in_mid_run_leaves_figures_from_one_version_of_the_rules(practice, upload, monkeypatch):
    monkeypatch.setattr(queue, "JOB_MS", 2)
    upload(practice, answers("lamp", right=10), score=False)
    run_job(Job.objects.earliest("pk").pk)
    monkeypatch.setitem(scoring.TASKS, "lamp", replace(scoring.TASKS["lamp"], rules_version=99))

    run_jobs()

    assert list(Result.objects.current().values_list("rules_version", flat=True)) == [99] * 10


def test_the_page_says_when_no_worker_is_running(queued, client):
    assert "No worker" not in client.get(queued.get_absolute_url()).text

    Job.objects.update(queued_at=timezone.now() - timedelta(minutes=1))

    assert "No worker" in client.get(f"{queued.get_absolute_url()}progress/").text


def test_one_users_uploads_do_not_starve_anothers(practice, upload, other_user, monkeypatch):
    monkeypatch.setattr(queue, "JOB_MS", 1)
    for _ in range(3):
        upload(practice, answers("lamp", right=10), score=False)
    late = upload(practice, answers("lamp", right=4), score=False, owner=other_user)

    for _ in range(4):
        judging.run_next_job()

    assert list(Submission.objects.filter(state="done")) == [late]
