"""Taking an upload in: check it whole, then store it with its jobs, or store nothing."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.template.defaultfilters import filesizeformat

import scoring
from scoring.predictions import read_files
from scoring.sources.tree import SourceFile
from scoring.values import printable
from tasks_app.catalog.selectors import StoredLevels
from tasks_app.common.bulk import copy_rows
from tasks_app.submissions.models import Job, Prediction, Run, Submission, SubmissionFile
from tasks_app.submissions.queue import announce_on_commit, patience

JOB_MS = 400  # long enough to dwarf a job's overhead, short enough for workers to share an upload
ROW_MS = 0.3  # reading a prediction and its level, and writing its result


@transaction.atomic
def submit(submission: Submission, files: Sequence["File[Any]"], task: str | None = None) -> Submission:
    """Store an unsaved submission and have the workers score it. Raises `scoring.InputError`."""
    announce_on_commit([job.pk for job in store(submission, files, task)])
    return submission


def store(submission: Submission, files: Sequence["File[Any]"], task: str | None = None) -> list[Job]:
    """As `submit`, but the caller must see to the jobs."""
    _check_size(files)
    levels = {level_set.task_name: StoredLevels(level_set) for level_set in submission.version.tasks}
    rows = defaultdict(list)
    for row in read_files(
        [SourceFile(_name(file), partial(_reopened, file)) for file in files], levels, task
    ):
        rows[row.task].append(row)
    stored: list[SubmissionFile] = []
    try:
        with transaction.atomic():
            submission.save()
            stored.extend(_store_file(submission, file) for file in files)
            return [
                job
                for name in levels
                if name in rows
                for job in _store_run(submission, levels[name], rows[name])
            ]
    except BaseException:
        for file in stored:
            file.content.delete(save=False)
        raise


def _check_size(files: Sequence["File[Any]"]) -> None:
    if (size := sum(file.size for file in files)) > settings.MAX_UPLOAD_BYTES:
        limit = filesizeformat(settings.MAX_UPLOAD_BYTES)
        raise scoring.InputError(
            scoring.Problem(f"The upload is {filesizeformat(size)}; the limit is {limit}.")
        )


def _name(file: "File[Any]") -> str:
    return printable(file.name or "upload")


def _reopened(file: "File[Any]") -> IO[bytes]:
    """A stream of its own for the reader, which closes it: closing an upload would delete it."""
    file.seek(0)
    return io.BytesIO(file.read())


def _store_file(submission: Submission, file: "File[Any]") -> SubmissionFile:
    return submission.files.create(name=_name(file), size=file.size, content=file)


def _store_run(submission: Submission, levels: StoredLevels, rows: list[scoring.Prediction]) -> list[Job]:
    run = submission.runs.create(level_set=levels.level_set)
    copy_rows(
        Prediction,
        ["run", "level", "repeat", "reply", "answer", "state"],
        (
            [run.pk, levels.rows[row.id].pk, row.repeat, row.reply, row.answer, row.state.value]
            for row in rows
        ),
    )
    return Job.objects.bulk_create(_cut_into_jobs(run, Counter(levels.rows[row.id].position for row in rows)))


def _cut_into_jobs(run: Run, rows_at: Counter[int]) -> Iterator[Job]:
    """Stretches of levels that each cost about `JOB_MS`."""
    full = JOB_MS / (ROW_MS + run.level_set.task.cost_ms)
    positions, first, size = sorted(rows_at), None, 0
    for position in positions:
        first, size = position if first is None else first, size + rows_at[position]
        if size >= full or position == positions[-1]:
            yield Job(run=run, first_position=first, last_position=position, size=size, due_at=patience())
            first, size = None, 0
