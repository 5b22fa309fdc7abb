"""The drafts of every document, and what becomes of the documents that give none."""

import re
from collections import Counter
from dataclasses import dataclass, field

from scoring.core.problems import InputError, Problem
from scoring.core.values import nests_deeper_than, quoted
from scoring.predictions import limits, records
from scoring.predictions.general.table import Table
from scoring.predictions.reading import FileRead, Skipped
from scoring.predictions.records import BadFileError, BadRecordError, Document, Draft, Item, Upload
from scoring.predictions.shelf import whole
from scoring.predictions.tools import format_of

NOT_REPLIES = "Other files are about the same levels, and it seems to hold their prompts or gold answers."

_DATA_NAME = re.compile(r"(\.(jsonl?|ndjson|[ct]sv|xlsx|parquet|arrow|eval|gz|7z|rar)|\])$", re.IGNORECASE)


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
        self.problems += (
            error.problems if isinstance(error, InputError) else [Problem(str(error), file, line)]
        )
        self.errors.add(type(error))

    def take(self, item: Item) -> None:
        known = format_of(item)
        if known and known.read:
            for draft in known.read(item):
                draft.amend(reply=item.upload.shortened(draft.row.reply))
                self.drafts.append(draft)
        elif known and known.reshape:
            if record := known.reshape(item):
                self.table.add(Item(record, item.line, item.document, item.upload), is_tools=True)
        else:
            self.table.add(item, is_tools=bool(known))
        self.format = known.name if known else self.format or f"Plain {item.document.container}"

    def finish(self) -> None:
        try:
            self.drafts += self.table.drafts(self.problems)
        except (BadFileError, InputError) as error:
            self.note(error, self.document.name)
        if not self.drafts and not self.problems:
            message = "No level in it has been run yet." if self.format else "The file is empty."
            self.note(
                (records.NotPredictionsError if self.document.bundled else BadFileError)(message),
                self.document.name,
            )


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
                    raise InputError(
                        Problem(f"An upload may hold at most {limits.MAX_ROWS:,} records.", name)
                    )
                try:
                    if isinstance(value, Exception):
                        raise value
                    if not (value and isinstance(value, dict)):
                        raise BadRecordError(f"Each record must be a JSON object, not {quoted(value)}.")
                    if nests_deeper_than(value, limits.MAX_NESTING):
                        raise BadRecordError(f"The JSON is nested more than {limits.MAX_NESTING} deep.")
                    source.take(Item(whole(value), line, document, self._upload))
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
        aside = [
            each for each in sources if any(sharing[name] > 1 for name in ids[each]) and each.table.is_aside
        ]
        answered = {name for source in sources if source not in aside for name in ids[source]}
        for source in (source for source in aside if ids[source] & answered):
            source.drafts, source.problems = [], [Problem(NOT_REPLIES, source.document.name)]
            source.errors, source.document.bundled = set(), True
            self._reading.questions = [
                each for each in self._reading.questions if each.file != source.table.name
            ]
