"""From files to checked rows: gather drafts, pick a model, match levels, drop copies and retries."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import FileIO
from pathlib import Path

from scoring.core.problems import InputError, Problem, collecting
from scoring.core.values import counted, nests_deeper_than, quoted
from scoring.datasets.tree import SourceFile, is_litter
from scoring.predictions import limits, records
from scoring.predictions.files.unpack import Unpacker
from scoring.predictions.general.table import Table
from scoring.predictions.matching import check_answers, known_task, matched, one_models_drafts
from scoring.predictions.names import LevelIndex, Levels
from scoring.predictions.reading import FileRead, Options, Prediction, Reading, Skipped
from scoring.predictions.records import BadFileError, BadRecordError, Document, Draft, Item, Upload
from scoring.predictions.repeats import number_repeats, without_copies
from scoring.predictions.shelf import Shelf, whole
from scoring.predictions.tools import FORMATS, format_of

MANY_IDS = 10  # too many to be slips of the pen
NOT_REPLIES = "Other files are about the same levels, and it seems to hold their prompts or gold answers."

_DATA_NAME = re.compile(r"(\.(jsonl?|ndjson|[ct]sv|xlsx|parquet|arrow|eval|gz|7z|rar)|\])$", re.IGNORECASE)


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
        del reading.problems[limits.MAX_PROBLEMS :]
        reading.problems.append(Problem(f"Checking stopped at {limits.MAX_PROBLEMS:,} problems."))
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
    gatherer, unpacker = Gatherer(upload), Unpacker(upload)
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


@dataclass(slots=True, eq=False)
class Source:
    """A document, or all those whose names differ only in a level's id, and what it gave."""

    document: Document
    table: Table
    drafts: list[Draft] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    errors: set[type] = field(default_factory=set)
    format: str = ""

    def note(self, error: Exception, file: str, line: int | None = None) -> None:
        found = error.problems if isinstance(error, InputError) else [Problem(str(error), file, line)]
        self.problems += found
        self.errors.add(type(error))

    def take(self, value: object, line: int | None, document: Document, upload: Upload) -> None:
        """Raises the error that stands for an unreadable record, or one that says what is wrong with it."""
        if isinstance(value, Exception):
            raise value
        if not (value and isinstance(value, dict)):
            raise BadRecordError(f"Each record must be a JSON object, not {quoted(value)}.")
        if nests_deeper_than(value, limits.MAX_NESTING):
            raise BadRecordError(f"The JSON is nested more than {limits.MAX_NESTING} deep.")
        known = format_of(item := Item(whole(value), line, document, upload))
        if known and known.read:
            for draft in known.read(item):
                draft.amend(reply=upload.shortened(draft.row.reply))
                self.drafts.append(draft)
        elif known and known.reshape:
            if record := known.reshape(item):
                self.table.add(item.holding(record), is_tools=True)
        else:
            self.table.add(item, is_tools=bool(known))
        self.format = known.name if known else self.format or f"Plain {document.container}"

    def finish(self) -> None:
        try:
            self.drafts += self.table.drafts(self.problems)
        except (BadFileError, InputError) as error:
            self.note(error, self.document.name)
        if not self.drafts and not self.problems:
            message = "No level in it has been run yet." if self.format else "The file is empty."
            kind = records.NotPredictionsError if self.document.bundled else BadFileError
            self.note(kind(message), self.document.name)


class Gatherer:
    def __init__(self, upload: Upload) -> None:
        self._upload, self._reading, self._records = upload, upload.reading, 0
        self._sources: dict[object, Source] = {}

    def take(self, document: Document) -> None:
        name, level_id = document.name, self._upload.index.level_in_name(document.name)
        self._reading.stray_names.update([] if level_id else re.split(r"[/.]", name))
        is_one_level = level_id and isinstance(document.entries, list) and len(document.entries) == 1
        key = name.replace(level_id or "", "*") if is_one_level else len(self._sources)
        source = self._sources.setdefault(key, Source(document, Table(name, self._upload)))
        try:
            for line, value in document.entries:
                self._records += 1
                if self._records > limits.MAX_ROWS:
                    raise records.over_limit(f"{limits.MAX_ROWS:,} records", name)
                try:
                    source.take(value, line, document, self._upload)
                except (BadRecordError, RecursionError) as error:
                    source.note(error, name, line)
        except BadFileError as error:
            source.note(error, name)
        document.entries = []  # its rows keep the document, and must not keep all its text

    def drafts(self) -> list[Draft]:
        """Every source's. Raises `InputError` if there are none."""
        sources, reading, excuses = self._sources.values(), self._reading, []
        for source in sources:
            source.finish()
        self._set_aside()
        for source in sources:
            name, table = source.document.name, source.table
            for file, rows in Counter(draft.row.file for draft in source.drafts).items():
                reading.files.append(FileRead(file, source.format, rows, table.id_path, table.reply_path))
            is_harmless = records.NotPredictionsError in source.errors
            may_hold_answers = source.drafts or source.errors & {records.DamagedError, InputError}
            if may_hold_answers or not (is_harmless or source.document.bundled):
                reading.problems += source.problems
                continue
            excuses += source.problems
            reading.skipped.append(Skipped(name, source.problems[0].message))
            if not is_harmless and (_DATA_NAME.search(name) or table.ids):
                reading.warn(f"No answers were read from {source.problems[0]}")
        if not reading.files and not reading.problems:
            media = " Pictures and videos hold none." if reading.media_skipped else ""
            raise InputError(*excuses or [Problem(f"The upload holds no file of answers.{media}")])
        for option in {"id_column", "reply_column"} - self._upload.options_used:
            if (column := getattr(self._upload.options, option)) and not reading.problems:
                raise InputError(Problem(f"No file has a column or path {quoted(column)}."))
        return [draft for source in sources for draft in source.drafts]

    def _set_aside(self) -> None:
        """Gold and prompts often lie beside the replies, and would count as their repeats."""
        sources = [source for source in self._sources.values() if source.table.ids or source.drafts]
        ids = {source: {*source.table.ids, *(draft.row.id for draft in source.drafts)} for source in sources}
        sharing = Counter(name for names in ids.values() for name in names)
        overlapping = (source for source in sources if any(sharing[name] > 1 for name in ids[source]))
        aside = [source for source in overlapping if source.table.is_aside]
        answered = {name for source in sources if source not in aside for name in ids[source]}
        for source in (source for source in aside if ids[source] & answered):
            source.drafts, source.problems = [], [Problem(NOT_REPLIES, source.document.name)]
            source.errors, source.document.bundled = set(), True
            questions = self._reading.questions
            questions[:] = [question for question in questions if question.file != source.table.name]
