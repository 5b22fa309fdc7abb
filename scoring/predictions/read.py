"""From files to checked rows: gather, pick a model, match with levels, then drop copies and retries."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import IO

from scoring.core.problems import InputError, Problem, collecting
from scoring.core.values import counted, quoted
from scoring.datasets.tree import SourceFile, is_litter
from scoring.predictions import limits
from scoring.predictions.files.document import Upload
from scoring.predictions.files.unpack import Unpacker
from scoring.predictions.formats import TOOL_FORMATS
from scoring.predictions.gather import Gatherer
from scoring.predictions.index import LevelIndex, Levels
from scoring.predictions.matching import Matcher
from scoring.predictions.models import one_models_drafts
from scoring.predictions.reading import Options, Reading
from scoring.predictions.repeats import number_repeats, without_copies
from scoring.predictions.rows import Prediction

MANY_IDS = 10  # too many to be slips of the pen


class _FoundFile(SourceFile):
    """A file met in a folder, which may be skipped, unlike one that was named."""


def read_predictions(
    paths: Iterable[str | os.PathLike[str]], data: Levels, task: str | None = None, **options: str | None
) -> list[Prediction]:
    """The rows of files and folders, each matched with a level of `data`. Raises `InputError`.

    `task` and the other keywords are those of `Options`.
    """
    return read_files(files_on_disk(paths), data, task, **options)


def read_files(
    files: Iterable[SourceFile], data: Levels, task: str | None = None, **options: str | None
) -> list[Prediction]:
    reading = examine(files, data, Options(task=task, **options))
    if reading.problems:
        raise InputError(*reading.problems)
    return reading.rows


def examine(files: Iterable[SourceFile], data: Levels, options: Options | None = None) -> Reading:
    """All that can be learnt from an upload. Bad input gives problems, never an exception."""
    reading = Reading()
    upload = Upload(LevelIndex(data), options or Options(), limits.Budget(), reading)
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
            yield SourceFile(str(path), partial(_open, path))
        # The folder's own name can be a level's id, so "." will not do.
        for folder, subfolders, names in os.walk(path if path.name else path.absolute()):
            subfolders[:] = sorted(name for name in subfolders if not is_litter(name))
            for file in (Path(folder, name) for name in sorted(names) if not is_litter(name)):
                if file.is_file():
                    yield _FoundFile(str(file), partial(_open, file))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _read(files: Iterable[SourceFile], upload: Upload) -> None:
    reading, matcher = upload.reading, Matcher(upload)
    gatherer = _gather(files, upload)
    if not gatherer.drafts:
        reading.problems = reading.problems or gatherer.excuses()
        return
    for option in ("id_column", "reply_column"):
        if (column := getattr(upload.options, option)) and column not in gatherer.columns_seen:
            raise InputError(Problem(f"'{option}' is {quoted(column)}, but no table has such a column."))
    drafts = matcher.match(one_models_drafts(gatherer.drafts, upload))
    if not drafts and len(reading.unknown_ids) >= MANY_IDS:
        reading.problems.append(
            Problem("No id in the upload is known here. Check the edition and the id column.")
        )
    for settle in dict.fromkeys(found.settle for found in TOOL_FORMATS if found.settle):
        drafts = settle(drafts, upload)
    drafts = without_copies(drafts, reading.dropped)
    reading.rows = number_repeats((draft.row for draft in drafts), reading.dropped)
    if not reading.rows and not reading.problems:
        reading.problems.append(Problem(reading.dropped[-1].reason, reading.dropped[-1].row.file))
    if repeated := len(reading.repeated):
        reading.warn(
            f"Several answers to one level are averaged as repeats ({counted(repeated, 'level')}). "
            "If they are of different models, name one’s file, folder or sheet with 'source_model'."
        )


def _gather(files: Iterable[SourceFile], upload: Upload) -> Gatherer:
    gatherer, unpacker = Gatherer(upload), Unpacker(upload)
    for file in files:
        name = file.name
        try:
            with closing(unpacker.documents(file, bundled=isinstance(file, _FoundFile))) as documents:
                for document in documents:
                    name = document.name
                    gatherer.take(document)
                    name = file.name
                    if len(upload.reading.problems) >= limits.MAX_PROBLEMS:
                        return gatherer
        except limits.LimitError as error:
            raise InputError(Problem(str(error), name)) from None
    return gatherer
