"""From files to checked rows: gather, pick a model, match with levels, then drop copies and retries."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from io import FileIO
from pathlib import Path

from scoring.core.problems import InputError, Problem, collecting
from scoring.core.values import counted
from scoring.datasets.tree import SourceFile, is_litter
from scoring.predictions import limits
from scoring.predictions.doubts import check_answers
from scoring.predictions.files.unpack import Unpacker
from scoring.predictions.gather import Gatherer
from scoring.predictions.index import LevelIndex, Levels
from scoring.predictions.matching import known_task, matched
from scoring.predictions.models import one_models_drafts
from scoring.predictions.reading import Options, Reading
from scoring.predictions.records import Upload
from scoring.predictions.repeats import number_repeats, without_copies
from scoring.predictions.rows import Prediction
from scoring.predictions.shelf import Shelf
from scoring.predictions.tools import FORMATS, format_of

MANY_IDS = 10  # too many to be slips of the pen


class _FoundFile(SourceFile):
    """A file met in a folder, which may be skipped, unlike one that was named."""


def read_predictions(
    paths: Iterable[str | os.PathLike[str]], data: Levels, task: str | None = None, **options: str | None
) -> list[Prediction]:
    """The rows of files and folders, each matched with a level of `data`. Raises `InputError`.

    `task` and the other keywords are those of `Options`.
    """
    reading = examine(files_on_disk(paths), data, Options(task=task, **options))
    if reading.problems:
        raise InputError(*reading.problems)
    return reading.rows


def examine(
    files: Iterable[SourceFile],
    data: Levels,
    options: Options | None = None,
    *,
    sealed: bool = False,
    shelf: Shelf | None = None,
) -> Reading:
    """All that can be learnt from an upload. Bad input gives problems, never an exception.

    For a `sealed` edition no answer is tried on its level, so that a refusal gives no solution away.
    With a `shelf`, long texts wait there, and the rows hold only their ends.
    """
    reading = Reading()
    upload = Upload(LevelIndex(data), options or Options(), reading, sealed, shelf)
    with collecting(reading.problems):
        _read(files, upload)
    reading.problems.sort(key=lambda problem: (problem.file or "", problem.line or 0))
    if len(reading.problems) >= limits.MAX_PROBLEMS:
        reading.problems[limits.MAX_PROBLEMS :] = [
            Problem(f"Checking stopped at {limits.MAX_PROBLEMS:,} problems.")
        ]
    return reading


def files_on_disk(paths: Iterable[str | os.PathLike[str]]) -> Iterator[SourceFile]:
    """The named files, and all those in the named folders, for `examine`."""
    for path in map(Path, paths):
        if not path.is_dir():
            yield SourceFile(str(path), partial(FileIO, path))
        # The folder's own name can be a level's id, so "." will not do.
        for folder, subfolders, names in os.walk(path if path.name else path.absolute()):
            subfolders[:] = sorted(name for name in subfolders if not is_litter(name))
            for file in (Path(folder, name) for name in sorted(names) if not is_litter(name)):
                if file.is_file():
                    yield _FoundFile(str(file), partial(FileIO, file))


def _read(files: Iterable[SourceFile], upload: Upload) -> None:
    reading = upload.reading
    if upload.options.task:
        known_task(upload.options.task, upload.index)
    gatherer, unpacker = Gatherer(upload), Unpacker(upload, format_of)
    for file in files:
        for document in unpacker.documents(file.name, file.open, bundled=isinstance(file, _FoundFile)):
            gatherer.take(document)
    drafts = matched(one_models_drafts(gatherer.drafts(), upload), upload)
    if not drafts and len(reading.unknown_ids) >= MANY_IDS:
        reading.problems.append(Problem("No id in the upload is known here. Check the edition."))
    for settle in dict.fromkeys(known.settle for known in FORMATS if known.settle):
        drafts = settle(drafts, upload)
    reading.rows = number_repeats(without_copies(drafts, reading.dropped), reading.dropped)
    check_answers(reading.rows, upload)
    if not reading.rows and not reading.problems:
        reading.problems.append(Problem(reading.dropped[-1].reason, reading.dropped[-1].row.file))
    if repeated := len(reading.repeated):
        reading.warn(
            f"Several answers to one level are averaged as repeats ({counted(repeated, 'level')}). "
            "If they are of different models, choose one’s file, folder or sheet with 'source_model'."
        )
