"""The life of a job row. Messages may be lost or doubled and any process may die: the rows decide.

Every time is the database's, so that workers' clocks need not agree. Locks are taken in one order, the
submission's before its jobs'.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from celery import current_app
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Count, F, Max, Min, Q, QuerySet
from django.db.models.functions import Now

from tasks_app.submissions.models import Job, Run, State, Submission

logger = logging.getLogger(__name__)

SCORE_TASK = "submissions.score"
JOB_MS = 400  # long enough to dwarf a job's overhead, short enough for workers to share an upload
ROW_MS = 0.3  # reading a prediction and its level, and writing its result
LEASE = timedelta(seconds=15)
PATIENCE = timedelta(seconds=10)  # after this, a job that nobody has claimed is announced again
MAX_FAILURES = 3
REMINDERS_PER_SWEEP = 20


def schedule(run: Run) -> None:
    """Cut a run into jobs that each cost about `JOB_MS`, in place of any that it had."""
    run.jobs.all().delete()
    full = JOB_MS / (ROW_MS + run.level_set.task.cost_ms)
    rows_at = run.predictions.values_list("level__position").annotate(Count("pk")).order_by("level__position")
    jobs: list[Job] = []
    for position, rows in rows_at:
        if not jobs or jobs[-1].size >= full:
            jobs.append(Job(run=run, first_position=position, size=0, due_at=Now() + PATIENCE))
        jobs[-1].last_position = position
        jobs[-1].size += rows
    wake_workers_on_commit(len(Job.objects.bulk_create(jobs)))


def wake_workers_on_commit(jobs: int) -> None:
    """A message says only that there is one more job. Which job it buys is settled by `next_in_turn`."""
    transaction.on_commit(lambda: _wake_workers(jobs))


def _wake_workers(jobs: int) -> None:
    try:
        for _ in range(jobs):
            current_app.send_task(SCORE_TASK, ignore_result=True)
    except Exception:  # each transport has its own errors, and none of them loses the job
        logger.warning("The broker took no message; the sweeper will announce the jobs again", exc_info=True)


def next_in_turn() -> int | None:
    """The oldest job of the uploader who has waited longest, so that nobody's uploads starve another's."""
    uploaders = (
        Job.objects.filter(run__submission__state__in=[State.QUEUED, State.RUNNING])
        .values("run__submission__owner")
        .annotate(job=Min("pk", filter=Q(state=State.QUEUED)), served=Max("claimed_at"))
        .filter(job__isnull=False)
        .order_by(F("served").asc(nulls_first=True), "job")
    )
    return next((uploader["job"] for uploader in uploaders[:1]), None)


def claim(job_id: int) -> Job | None:
    """Take a queued job. None means that it is someone else's, finished or gone."""
    with transaction.atomic():
        job = Job.objects.filter(pk=job_id)
        if not job.filter(state=State.QUEUED).update(
            state=State.RUNNING, attempt=F("attempt") + 1, claimed_at=Now(), due_at=Now() + LEASE
        ):
            return None
        claimed = (
            job.select_related("run__level_set", "run__submission").defer("run__level_set__findings").get()
        )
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
    Job.objects.filter(pk__in=job_ids).update(state=State.QUEUED, queued_at=Now(), due_at=Now() + PATIENCE)
    wake_workers_on_commit(len(job_ids))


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
    Job.objects.filter(pk__in=job_ids, state=State.QUEUED).update(due_at=Now() + PATIENCE)
    wake_workers_on_commit(len(job_ids))
