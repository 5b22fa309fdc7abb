"""The life of a job row. Messages may be lost or doubled and any process may die: the rows decide.

Every time is the database's, so that workers' clocks need not agree. Locks are taken in one order, the
submission's before its jobs'.
"""

import errno
import logging
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Count, F, Max, Min, Q, QuerySet, Sum
from django.db.models.functions import Now
from django.db.models.lookups import IsNull

from tasks_app.submissions.models import Job, Run, State, Submission
from tasks_app.submissions.models.results import text_size

logger = logging.getLogger(__name__)

SCORE_TASK = "submissions.score"
JOB_MS = 400  # long enough to dwarf a job's overhead, short enough for workers to share an upload
ROW_MS = 0.3  # reading a prediction and its level, and writing its result
BASELINE_ROW_MS = 2  # making a built-in baseline's answer
JOB_BYTES = 32 * 2**20
LEASE = timedelta(seconds=settings.JOB_LEASE_SECONDS)
PATIENCE = timedelta(seconds=settings.JOB_PATIENCE_SECONDS)  # then an unclaimed job is announced again
MAX_FAILURES = 3
FORGIVEN_ATTEMPTS = 10  # A job that meets more outages than this may be their cause.
REMINDERS_PER_SWEEP = 20
INSUFFICIENT_RESOURCES = "53"  # PostgreSQL's class of errors: a full disk, no memory, too many connections
MIN_FREE_BYTES = 16 * 2**20  # one file of PostgreSQL's write-ahead log


def schedule(run: Run) -> None:
    """Cut a run into jobs that each cost about `JOB_MS` or load `JOB_BYTES`, in place of any that it had."""
    run.jobs.all().delete()
    full = JOB_MS / (ROW_MS + run.level_set.task.cost_ms + BASELINE_ROW_MS * run.submission.is_baseline)
    positions = run.predictions.values_list("level__position").order_by("level__position")
    jobs: list[Job] = []
    loaded = 0
    for position, rows, size in positions.annotate(rows=Count("pk"), size=Sum(text_size())):
        if not jobs or jobs[-1].size >= full or loaded >= JOB_BYTES:
            loaded = 0
            jobs.append(Job(run=run, first_position=position, size=0, due_at=Now() + PATIENCE))
        jobs[-1].last_position = position
        jobs[-1].size += rows
        loaded += size
    wake_workers_on_commit(len(Job.objects.bulk_create(jobs)))


def wake_workers_on_commit(jobs: int) -> None:
    """A message says only that there is one more job. Which job it buys is settled by `next_in_turn`."""
    transaction.on_commit(lambda: _wake_workers(jobs))


def _wake_workers(jobs: int) -> None:
    try:
        for _ in range(jobs):
            current_app.send_task(SCORE_TASK, ignore_result=True)
    except Exception as error:  # each transport has its own errors, and none of them loses the job
        logger.warning("The broker took no message, so the sweeper will announce the jobs again: %s", error)


def next_in_turn() -> int | None:
    """The oldest job of the uploader who has waited longest, so that nobody's uploads starve another's.

    The built-in baselines wait for everyone.
    """
    uploaders = (
        Job.objects.filter(run__submission__state__in=[State.QUEUED, State.RUNNING])
        .values("run__submission__owner")
        .annotate(job=Min("pk", filter=Q(state=State.QUEUED)), served=Max("claimed_at"))
        .filter(job__isnull=False)
        .order_by(IsNull(F("run__submission__owner"), True), F("served").asc(nulls_first=True), "job")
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
        claimed = job.select_related("run__level_set", "run__submission").get()
    Submission.objects.filter(pk=claimed.run.submission_id, state=State.QUEUED).update(state=State.RUNNING)
    _log(logging.INFO, claimed, "claimed")
    return claimed


def still_held(job: Job) -> QuerySet[Job]:
    """The job's row, unless the claim has passed to someone else."""
    return Job.objects.filter(pk=job.pk, state=State.RUNNING, attempt=job.attempt)


def lock_submission(job: Job, *, wait: bool = True) -> Submission | None:
    submissions = Submission.objects.select_for_update(no_key=True, skip_locked=not wait)
    return submissions.filter(pk=job.run.submission_id).first()


@contextmanager
def lease_renewed(job: Job) -> Iterator[None]:
    """Keep the claim while the block runs. If the block runs out of room, the job is postponed."""
    finished, started = threading.Event(), time.monotonic()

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
    except Exception as error:
        if not _is_shortage(error):
            raise
        _postpone(job, still_held(job), str(error))
    else:
        _log(logging.INFO, job, "finished", ms=round((time.monotonic() - started) * 1000))
    finally:
        finished.set()


def _is_shortage(error: BaseException) -> bool:
    """Whether an error, or one that caused it, says that the machine or the database has no room."""
    return (
        getattr(error, "errno", None) in {errno.ENOSPC, errno.EDQUOT}
        or (getattr(error, "sqlstate", None) or "").startswith(INSUFFICIENT_RESOURCES)
        or (error.__cause__ is not None and _is_shortage(error.__cause__))
    )


def _disk_is_full() -> bool:
    return settings.DATA_DIR.exists() and shutil.disk_usage(settings.DATA_DIR).free < MIN_FREE_BYTES


def _postpone(job: Job, held: QuerySet[Job], cause: str) -> None:
    """Queue a job again with no failure counted. No worker is woken: the sweeper announces it later."""
    if held.update(state=State.QUEUED, due_at=Now() + PATIENCE):
        _log(logging.WARNING, job, "requeued", f"it waits until there is room ({cause}).")


@transaction.atomic
def give_up(job: Job, cause: str, *, only_if_due: bool = False) -> None:
    """End an attempt that went wrong. The job is queued again, until it has failed too often."""
    submission = lock_submission(job, wait=not only_if_due)  # One stuck worker must not stop the sweeper.
    held = still_held(job).filter(due_at__lt=Now()) if only_if_due else still_held(job)
    if submission is not None and _disk_is_full():  # which can be the cause of any fault
        _postpone(job, held, "the disk is full")
        return
    blamed = job.attempt > FORGIVEN_ATTEMPTS or not _outage_since_claim(job)
    failures = job.failures + blamed
    if submission is None or not held.update(failures=failures):
        return
    if failures < MAX_FAILURES:
        _log(logging.WARNING, job, "requeued", cause if blamed else "the site had an outage.")
        requeue(still_held(job))
        return
    _log(logging.ERROR, job, "failed", cause)
    jobs = Job.objects.filter(run__submission=submission)
    jobs.exclude(state=State.DONE).update(state=State.FAILED)
    submission.state = State.FAILED
    submission.failure = f"Scoring {job.run.level_set.task_name} failed {MAX_FAILURES} times: {cause}"
    submission.save(update_fields=["state", "failure", "updated_at"])


def _outage_since_claim(job: Job) -> bool:
    """Our connection is younger than the claim only if the database or this process was down in between."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT backend_start > %s FROM pg_stat_activity WHERE pid = pg_backend_pid()", [job.claimed_at]
        )
        return bool(cursor.fetchone()[0])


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
    take_back_lapsed()
    remind_workers()


def take_back_lapsed() -> None:
    for job in _due(State.RUNNING).select_related("run__level_set"):
        give_up(job, "the worker stopped before it had finished.", only_if_due=True)


def remind_workers() -> None:
    """Announce again the jobs that nobody has claimed, in case their messages were lost."""
    job_ids = list(_due(State.QUEUED).values_list("pk", flat=True)[:REMINDERS_PER_SWEEP])
    Job.objects.filter(pk__in=job_ids, state=State.QUEUED).update(due_at=Now() + PATIENCE)
    wake_workers_on_commit(len(job_ids))


def longest_wait() -> timedelta:
    """The age of the oldest queued job, which is the queue's health in one figure."""
    waits = Job.objects.filter(state=State.QUEUED).aggregate(longest=Max(Now() - F("queued_at")))
    return waits["longest"] or timedelta()


def _due(state: State) -> QuerySet[Job]:
    return Job.objects.filter(state=state, due_at__lt=Now()).order_by("due_at")


def _log(level: int, job: Job, event: str, cause: str = "", **facts: int) -> None:
    about = {
        "event": f"job.{event}",
        "job": job.pk,
        "submission": job.run.submission_id,
        "attempt": job.attempt,
    }
    logger.log(level, "%s %s%s", job, event, cause and f": {cause}", extra=about | facts)
