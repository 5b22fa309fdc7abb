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
from scoring.core.values import printable
from scoring.datasets.tree import SourceFile
from scoring.predictions import Options, Reading, ReplyState, examine
from tasks_app.catalog.models import EditionVersion
from tasks_app.catalog.selectors import StoredLevels

Files: TypeAlias = Sequence["File[Any]"]


class Upload:
    def __init__(self, version: EditionVersion, files: Files, options: Options | None = None) -> None:
        self.version, self.files = version, files
        self.levels = {level_set.task_name: StoredLevels(level_set) for level_set in version.tasks}
        self.size = sum(file.size for file in files)
        if self.size > settings.MAX_UPLOAD_BYTES:
            sizes = f"{filesizeformat(self.size)}; the limit is {filesizeformat(settings.MAX_UPLOAD_BYTES)}"
            self.reading = Reading(problems=[scoring.Problem(f"The upload is {sizes}.")])
        else:
            sources = [SourceFile(name_of(file), partial(_reopened, file)) for file in files]
            self.reading = examine(sources, self.levels, options)
        if version.edition.sealed:
            self._seal()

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
