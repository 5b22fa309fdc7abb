"""The checks of `arena doctor`. Each says what it found, or raises `OperatorError` with what to do."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import Error as DatabaseError
from django.template.defaultfilters import filesizeformat

from scoring.core.values import counted
from tasks_app.hosted.models import Evaluation
from tasks_app.operations import OperatorError
from tasks_app.operations.database import connect, pending_migrations
from tasks_app.operations.models import Heartbeat, Role
from tasks_app.submissions import queue
from tasks_app.submissions.models import SubmissionFile

LONGEST_WAIT = timedelta(minutes=5)
UPLOADS_SAMPLED = 100
UPLOADS_OF_ROOM = 2  # An upload is on the disk twice while it is being stored.


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    is_well: bool | None
    """None if an earlier failure prevented the check."""
    text: str


def examine() -> Iterator[Finding]:
    well: set[str] = set()
    for subject, check, needs in CHECKS:
        if needs and needs not in well:
            yield Finding(subject, None, f"needs the {needs}")
            continue
        try:
            yield Finding(subject, True, check())
            well.add(subject)
        except (OperatorError, DatabaseError, OSError) as error:
            yield Finding(subject, False, str(error))


def _database() -> str:
    with connect() as session:
        (size,) = session.execute("SELECT pg_database_size(current_database())").fetchall()[0]
        return f"PostgreSQL {session.info.server_version // 10_000}, {filesizeformat(size)}"


def _migrations() -> str:
    if pending := pending_migrations():
        raise OperatorError(f"{counted(pending, 'migration')} to apply: run `arena migrate`.")
    return "all applied"


def _broker() -> str:
    with current_app.connection_for_write() as broker:
        name = broker.transport.driver_name
        try:
            broker.ensure_connection(max_retries=0)
            current_app.amqp.queues[current_app.conf.task_default_queue].bind(broker).declare()
        except Exception as error:  # Each transport has its own errors.
            raise OperatorError(f"{name} does not answer: {error}") from error
    return f"{name} answers"


def _workers() -> str:
    if not (alive := Heartbeat.objects.alive(Role.WORKER)):
        raise OperatorError("None is running, so uploads wait: start `arena up`, or a Celery worker.")
    return f"{alive} running"


def _hosted_runs() -> str:
    if Evaluation.objects.neglected().exists() and not Heartbeat.objects.alive(Role.ASKER):
        raise OperatorError(
            "One waits for a worker: start `arena up`, or a Celery worker on the queue hosted."
        )
    return "none lacks a worker"


def _sweeper() -> str:
    if not Heartbeat.objects.alive(Role.SWEEPER):
        raise OperatorError("It is not running, so lost jobs stay lost: start `arena up`, or `arena sweep`.")
    return "running"


def _queue() -> str:
    wait = queue.longest_wait()
    found = f"oldest queued job has waited {wait.total_seconds():.0f} s"
    if wait > LONGEST_WAIT:
        raise OperatorError(f"The {found}: look at the workers' logs, or add workers.")
    return f"the {found}" if wait else "no job is waiting"


def _storage() -> str:
    default_storage.delete(default_storage.save("doctor", ContentFile(b"A test of the storage.")))
    return f"{settings.MEDIA_ROOT} can be written to"


def _uploads() -> str:
    names = SubmissionFile.objects.order_by("-pk").values_list("content", flat=True)[:UPLOADS_SAMPLED]
    if missing := [name for name in names if not default_storage.exists(name)]:
        raise OperatorError(f"{len(missing)} of the latest {len(names)} are missing, such as {missing[0]}.")
    return f"none of the latest {len(names)} is missing"


def _disk() -> str:
    free, needed = shutil.disk_usage(settings.DATA_DIR).free, UPLOADS_OF_ROOM * settings.MAX_UPLOAD_BYTES
    if free < needed:
        raise OperatorError(
            f"Only {filesizeformat(free)} is free, and an upload may need {filesizeformat(needed)}."
        )
    return f"{filesizeformat(free)} free"


# The subject, its check, and the subject that must be well first.
CHECKS: list[tuple[str, Callable[[], str], str | None]] = [
    ("database", _database, None),
    ("migrations", _migrations, "database"),
    ("broker", _broker, None),
    ("workers", _workers, "migrations"),
    ("sweeper", _sweeper, "migrations"),
    ("queue", _queue, "migrations"),
    ("hosted", _hosted_runs, "migrations"),
    ("storage", _storage, None),
    ("uploads", _uploads, "migrations"),
    ("disk", _disk, None),
]
