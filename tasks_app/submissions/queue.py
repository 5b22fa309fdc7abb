"""The life of a job row. Messages may be lost or doubled and any process may die: the rows decide.

Every time is the database's, so that workers' clocks need not agree. Locks are taken in one order, the
submission's before its jobs'.
"""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from celery import current_app
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Expression, F, QuerySet
from django.db.models.functions import Now

from tasks_app.submissions.models import Job, State, Submission

logger = logging.getLogger(__name__)

SCORE_TASK = "submissions.score"
LEASE = timedelta(seconds=15)
PATIENCE = timedelta(seconds=10)
MAX_FAILURES = 3
REMINDERS_PER_SWEEP = 20


def patience() -> Expression:
    """When a job that is queued now will be announced again, should nobody have claimed it."""
    return Now() + PATIENCE


def announce_on_commit(job_ids: Sequence[int]) -> None:
    transaction.on_commit(lambda: _announce(job_ids))


def _announce(job_ids: Sequence[int]) -> None:
    try:
        for job_id in job_ids:
            current_app.send_task(SCORE_TASK, [job_id], ignore_result=True)
    except Exception:  # each transport has its own errors, and none of them loses the job
        logger.warning("The broker took no message; the sweeper will announce the jobs again", exc_info=True)


def claim(job_id: int) -> Job | None:
    """Take a queued job. None means that it is someone else's, finished or gone."""
    with transaction.atomic():
        job = Job.objects.filter(pk=job_id)
        if not job.filter(state=State.QUEUED).update(
            state=State.RUNNING, attempt=F("attempt") + 1, due_at=Now() + LEASE
        ):
            return None
        claimed = job.select_related("run__level_set").defer("run__level_set__findings").get()
    Submission.objects.filter(pk=claimed.run.submission_id, state=State.QUEUED).update(state=State.RUNNING)
    return claimed


def still_held(job: Job) -> QuerySet[Job]:
    """The job's row, unless the claim has passed to someone else."""
    return Job.objects.filter(pk=job.pk, state=State.RUNNING, attempt=job.attempt)


def lock_submission(job: Job) -> Submission | None:
    return Submission.objects.select_for_update(no_key=True).filter(pk=job.run.submission_id).first()


@contextmanager
def lease_renewed(job: Job) -> Iterator[None]:
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 3):
            try:
                still_held(job).update(due_at=Now() + LEASE)
            except DatabaseError:
                logger.warning("Could not renew the lease of job %s", job.pk, exc_info=True)
            finally:
                connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


@transaction.atomic
def give_up(job: Job, cause: str, *, only_if_due: bool = False) -> None:
    """End an attempt that went wrong. The job is queued again, until it has failed too often."""
    submission = lock_submission(job)
    held = still_held(job).filter(due_at__lt=Now()) if only_if_due else still_held(job)
    if submission is None or not held.update(failures=F("failures") + 1):
        return
    if job.failures + 1 < MAX_FAILURES:
        requeue(still_held(job))
        return
    jobs = Job.objects.filter(run__submission=submission)
    jobs.exclude(state=State.DONE).update(state=State.FAILED)
    submission.state = State.FAILED
    submission.failure = f"Scoring {job.run.level_set.task_name} failed {MAX_FAILURES} times: {cause}"
    submission.save(update_fields=["state", "failure", "updated_at"])


def requeue(jobs: QuerySet[Job]) -> None:
    job_ids = list(jobs.values_list("pk", flat=True))
    Job.objects.filter(pk__in=job_ids).update(state=State.QUEUED, queued_at=Now(), due_at=patience())
    announce_on_commit(job_ids)


@transaction.atomic
def retry(submission: Submission) -> bool:
    """Give a failed submission's unfinished jobs a fresh start. False if it has not failed."""
    if not Submission.objects.filter(pk=submission.pk, state=State.FAILED).update(
        state=State.QUEUED, failure=""
    ):
        return False
    failed = Job.objects.filter(run__submission=submission, state=State.FAILED)
    failed.update(failures=0)
    requeue(failed)
    return True


def sweep() -> None:
    """Take back the jobs of workers that died, and announce again those that nobody has claimed."""
    due = Job.objects.filter(due_at__lt=Now()).order_by("due_at")
    for job in due.filter(state=State.RUNNING).select_related("run__level_set"):
        give_up(job, "the worker stopped before it had finished.", only_if_due=True)
    job_ids = list(due.filter(state=State.QUEUED).values_list("pk", flat=True)[:REMINDERS_PER_SWEEP])
    Job.objects.filter(pk__in=job_ids, state=State.QUEUED).update(due_at=patience())
    announce_on_commit(job_ids)
