from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from tasks_app.accounts.models import Usage
from tasks_app.operations import heartbeat
from tasks_app.operations.models import Role
from tasks_app.operations.sweeper import sweep_jobs
from tasks_app.submissions import queue
from tasks_app.submissions.models import Job, Submission
from tests.support.factories import run_jobs

JOBS_PAGE = "/admin/submissions/job/"


def long_ago():
    return timezone.now() - timedelta(days=2)


def lose_the_job(*, in_an_outage):
    """After an outage the sweeper's connection is younger than the claim."""
    job = queue.claim(Job.objects.get().pk)
    Job.objects.update(due_at=long_ago(), claimed_at=long_ago() if in_an_outage else job.claimed_at)
    sweep_jobs()


def test_outages_use_up_no_tries(queued):
    for _ in range(queue.MAX_FAILURES + 1):
        lose_the_job(in_an_outage=True)
    run_jobs()

    assert (Submission.objects.get().state, Job.objects.get().failures) == ("done", 0)


def test_a_job_that_always_meets_an_outage_fails_in_the_end(queued):
    for _ in range(queue.FORGIVEN_ATTEMPTS + queue.MAX_FAILURES):
        lose_the_job(in_an_outage=True)

    assert Submission.objects.get().state == "failed"


def test_reminders_wait_for_a_worker(queued, monkeypatch):
    monkeypatch.setattr(queue, "wake_workers_on_commit", (announced := []).append)
    Job.objects.update(due_at=long_ago())

    sweep_jobs()
    assert sum(announced) == 0
    heartbeat.beat(Role.WORKER)
    sweep_jobs()
    assert sum(announced) == 1


def test_only_what_has_expired_is_cleared(db):
    for key, end in {"old": long_ago(), "live": timezone.now() + timedelta(hours=1)}.items():
        Session.objects.create(session_key=key, expire_date=end)
        Usage.objects.create(key=key, ends_at=end, count=1)

    call_command("sweep", "--once")

    assert (Session.objects.get().pk, Usage.objects.get().pk) == ("live", "live")


@pytest.mark.parametrize(("permissions", "state"), [([], "failed"), (["change_submission"], "queued")])
def test_staff_see_why_a_job_failed_and_moderators_can_retry_it(
    queued, client, other_user, permissions, state
):
    for _ in range(queue.MAX_FAILURES):
        lose_the_job(in_an_outage=False)
    other_user.is_staff = True
    other_user.save()
    other_user.user_permissions.set(Permission.objects.filter(codename__in=["view_job", *permissions]))
    client.force_login(other_user)

    assert "the worker stopped" in client.get(JOBS_PAGE, {"q": str(queued.pk)}).text
    client.post(JOBS_PAGE, {"action": "retry", "_selected_action": Job.objects.get().pk})

    assert Submission.objects.get().state == state
