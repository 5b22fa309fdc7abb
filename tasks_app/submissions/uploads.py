"""Reading uploaded files against an edition's levels, with nothing stored."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeAlias

from django.conf import settings
from django.core.files import File
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.template.defaultfilters import filesizeformat

import scoring
from scoring.core.values import listed, printable
from scoring.datasets.dataset import LEVEL_ID
from scoring.datasets.tree import SourceFile
from scoring.predictions import Options, Reading, ReplyState, Shelf, examine
from scoring.predictions.shelf import length_of
from tasks_app.catalog.models import EditionVersion, Level
from tasks_app.catalog.selectors import StoredLevels, bare_current_versions
from tasks_app.submissions.capped import read_capped
from tasks_app.submissions.models.submissions import MAX_REACH, MIN_REACH

Files: TypeAlias = Sequence["File[Any]"]

MAX_REPLY_CHARACTERS = 20_000_000
NAMES_LOOKED_UP = 2_000
MIXED_PLAY = (
    "Some episodes of {task} were played on our own pictures, and some were not. "
    "They are ranked apart, so upload them as two entries."
)


class Upload:
    def __init__(self, version: EditionVersion, files: Files, options: Options | None = None) -> None:
        self.version, self.files = version, files
        self.levels = {level_set.task_name: StoredLevels(level_set) for level_set in version.tasks}
        self.size, self.shelf = sum(file.size for file in files), Shelf()
        if self.size > settings.MAX_UPLOAD_BYTES:
            sizes = f"{filesizeformat(self.size)}; the limit is {filesizeformat(settings.MAX_UPLOAD_BYTES)}"
            self.reading = Reading(problems=[scoring.Problem(f"The upload is {sizes}.")])
        else:
            sources = [SourceFile(name_of(file), partial(_reopened, file)) for file in files]
            read = partial(examine, sources, options=options, sealed=version.edition.sealed, shelf=self.shelf)
            self.reading = read_capped(read, self.levels, self.size, self.shelf)
        self.better_editions = self._check_edition()
        self._check_protocol()
        self._check_lengths()
        if version.edition.sealed:
            self._seal()

    def _check_edition(self) -> list[EditionVersion]:
        """The other editions whose ids the files have. Advice on single ids would mislead, so it goes."""
        names = sorted(name for name in self.reading.stray_names if LEVEL_ID.fullmatch(name))
        if self.reading.rows or not names:
            return []
        versions = {each.edition.slug: each for each in bare_current_versions() if each != self.version}
        named = Level.objects.filter(slug__in=names[:: len(names) // NAMES_LOOKED_UP + 1])
        ids = {
            slug: set(named.filter(level_set__versions=version).values_list("slug", flat=True))
            for slug, version in versions.items()
        }
        if better := [versions[slug] for slug in self.reading.better_editions(ids)]:
            titles = listed((version.edition.title for version in better), "or")
            message = f"These files answer levels of {titles}, not of {self.version.edition.title}."
            self.reading = Reading(problems=[scoring.Problem(message)])
        return better

    def _check_protocol(self) -> None:
        """A run has one protocol, and an entry one reach."""
        faults = [
            MIXED_PLAY.format(task=task)
            for task, rows in self.rows_by_task().items()
            if len(ways_played(rows)) > 1
        ]
        reaches = {row.reach for row in self.reading.rows if row.reach}
        if len(reaches) > 1:
            faults.append("These episodes differ in reach. Upload each reach as an entry of its own.")
        self.reach = min(reaches, default=None)
        if self.reach and not MIN_REACH <= self.reach <= MAX_REACH:
            faults.append(f"The reach must be from {MIN_REACH:g} to {MAX_REACH:g} m, not {self.reach:g}.")
        self.reading.problems += map(scoring.Problem, faults)

    def _check_lengths(self) -> None:
        """A page or a job loads a reply whole."""
        message = f"A reply and its reasoning may have at most {MAX_REPLY_CHARACTERS:,} characters."
        for row in self.reading.rows:
            if characters_in(row) > MAX_REPLY_CHARACTERS:
                self.reading.problems.append(scoring.Problem(message, row.file, row.line))

    def _seal(self) -> None:
        """Leave the total as the only figure that a verdict can move."""
        self.reading.problems += repeats_refused(self.reading.rows)
        self.reading.rows = [
            # Or answers marked as failed requests would count towards coverage only where they pass.
            replace(row, reply="", answer=None) if row.state is ReplyState.ERROR else row
            for row in self.reading.rows
        ]

    def rows_by_task(self) -> dict[str, list[scoring.Prediction]]:
        """In the edition's order of tasks."""
        rows = defaultdict(list)
        for row in self.reading.rows:
            rows[row.task].append(row)
        return {task: rows[task] for task in self.levels if task in rows}

    def check(self) -> None:
        if self.reading.problems:
            raise scoring.InputError(*self.reading.problems)


def upload_to_any(versions: Sequence[EditionVersion], files: Files, options: Options) -> Upload:
    """The files, read against whichever of some editions their ids belong to. It never guesses."""
    fitting = [each for each in versions if options.task in {None, *(task.task_name for task in each.tasks)}]
    upload = Upload((fitting or versions)[0], files, options)
    if len(upload.better_editions) == 1:
        return Upload(upload.better_editions[0], files, options)
    tasks = upload.rows_by_task().keys()
    rivals = [each for each in fitting if tasks <= {task.task_name for task in each.tasks}]
    if upload.reading.by_number and len(rivals) > 1:
        message = "The rows have numbers rather than ids, so they do not show their edition. Choose it above."
        upload.reading = Reading(problems=[scoring.Problem(message)])
    return upload


def characters_in(row: scoring.Prediction) -> int:
    return length_of(row.reply) + length_of(row.reasoning)


def ways_played(rows: Sequence[scoring.Prediction]) -> set[bool]:
    """Whether a task's answers were played step by step on our pictures. A failed request does not say."""
    answers = (row for row in rows if row.state is not ReplyState.ERROR)
    return {row.played and bool(scoring.TASKS[row.task].played_protocol) for row in answers}


def repeats_refused(rows: Sequence[scoring.Prediction]) -> list[scoring.Problem]:
    """On a sealed edition, repeats would give each level a weight that betrays its verdict."""
    return [
        scoring.Problem(
            f"A sealed edition takes one answer a level, and {row.id} has more.", row.file, row.line
        )
        for row in rows
        if row.repeat > 1
    ][:1]


def name_of(file: "File[Any]") -> str:
    return printable(file.name or "upload")


def _reopened(file: "File[Any]") -> IO[bytes]:
    """A stream of its own for the reader, which closes it: closing an upload would delete it."""
    if isinstance(file, TemporaryUploadedFile):
        return Path(file.temporary_file_path()).open("rb")
    file.seek(0)
    return io.BytesIO(file.read())
