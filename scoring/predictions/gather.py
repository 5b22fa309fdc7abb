"""The drafts of every document, and what becomes of the documents that give none."""

from collections import Counter
from dataclasses import dataclass, field

from scoring.core.problems import Problem
from scoring.core.values import Record, printable, quoted
from scoring.predictions import limits
from scoring.predictions.drafts import Draft
from scoring.predictions.files.document import (
    BadFileError,
    DamagedError,
    Document,
    Entry,
    NotPredictionsError,
    Unreadable,
    Upload,
)
from scoring.predictions.formats import TOOL_FORMATS, format_of
from scoring.predictions.formats.record import (
    BadRecordError,
    FileState,
    Format,
    Item,
    UnclearColumnsError,
)
from scoring.predictions.index import LONGEST_NAME
from scoring.predictions.reading import FileRead, Skipped, UnclearTable

SAMPLE_ROWS = 3
SAMPLE_COLUMNS = 60
SAMPLE_CHARACTERS = 80
PROBLEMS_OF_A_STRAY = 50  # enough to conclude that a file in a bundle holds something else
DATA_SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx", ".eval", ".gz", ".7z", ".rar", "]")
LOST_REPLIES = "'answer' holds the gold, so lines with no reply count as failed requests."
NO_REPLIES = (
    "every reply is empty, and 'answer' was taken for the gold. To score it, remove the reply column."
)


@dataclass(slots=True)
class Harvest:
    """What one document gave."""

    state: FileState
    drafts: list[Draft] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    formats: Counter[Format] = field(default_factory=Counter)
    samples: dict[str, list[str]] = field(default_factory=dict)
    """Cells of the records whose columns were unclear."""
    harmless: bool = False
    """It is known to hold no answers."""
    damaged: bool = False

    @property
    def name(self) -> str:
        return self.state.document.name

    def read(self) -> None:
        try:
            for entry in self.state.document.entries:
                self.state.upload.budget.records.add()
                if isinstance(entry, Unreadable):
                    self._note_unreadable(entry)
                else:
                    self._read_entry(entry)
                is_stray = self.state.document.bundled and not self.drafts
                if len(self.problems) >= (PROBLEMS_OF_A_STRAY if is_stray else limits.MAX_PROBLEMS):
                    break
        except BadFileError as error:
            self.harmless, self.damaged = (
                isinstance(error, NotPredictionsError),
                isinstance(error, DamagedError),
            )
            self.problems.append(Problem(str(error), self.name))
        if not self.drafts and not self.problems:
            self.harmless = self.state.document.bundled
            message = "No level in it has been run yet." if self.formats else "The file is empty."
            self.problems.append(Problem(message, self.name))
        self._withhold_gold()

    def _note_unreadable(self, entry: Unreadable) -> None:
        if entry.ends_file and any(found in TOOL_FORMATS for found in self.formats):
            self.state.upload.reading.warn(f"{self.name} ends in half a line, which was left out.")
        else:
            self.problems.append(Problem(entry.message, self.name, entry.line))

    def _read_entry(self, entry: Entry) -> None:
        try:
            if not isinstance(entry.value, dict):
                raise BadRecordError(f"Each line must be a JSON object, not {quoted(entry.value)}.")
            item = Item(entry.value, entry.line, entry.header, self.state)
            found = format_of(item)
            for draft in found.read(item):
                self._keep(draft)
            self.formats[found] += 1
        except RecursionError:
            message = f"The JSON is nested more than {limits.MAX_NESTING} deep."
            self.problems.append(Problem(message, self.name, entry.line))
        except BadRecordError as error:
            self.problems.append(Problem(str(error), self.name, entry.line))
            if isinstance(error, UnclearColumnsError):
                self._sample(entry.value)

    def _keep(self, draft: Draft) -> None:
        row, budget = draft.row, self.state.upload.budget
        try:
            size = sum(map(limits.footprint, (row.answer, row.settings, row.transcript)))
        except RecursionError:
            raise BadRecordError(f"The answer is nested more than {limits.MAX_NESTING} deep.") from None
        texts = (
            row.reply,
            row.reasoning,
            row.id,
            row.task,
            draft.model,
            draft.stamp,
            draft.episode and draft.episode.reason,
        )
        budget.kept.add(size + sum(len(text) for text in texts if text))
        budget.rows.add()
        self.drafts.append(draft)

    def _sample(self, record: Record) -> None:
        for name, value in record.items():
            column = printable(name[:LONGEST_NAME])
            if column in self.samples or len(self.samples) < SAMPLE_COLUMNS:
                cells = self.samples.setdefault(column, [])
                if len(cells) < SAMPLE_ROWS:
                    cells.append(
                        printable(value[:SAMPLE_CHARACTERS]) if isinstance(value, str) else quoted(value)
                    )

    def _withhold_gold(self) -> None:
        """Where other lines have a reply beside 'answer', a line with 'answer' alone has lost its reply.

        Beside an empty reply, it is the model's only if some reply has no 'answer': gold is on every line.
        """
        state = self.state
        for draft in self.drafts:
            in_doubt = draft.beside_empty_reply and not state.has_lone_reply
            if draft.if_gold is None or not (state.answer_is_gold or in_doubt):
                continue
            draft.amend(answer=None, claimed=None, **draft.if_gold)
            if not state.answer_is_gold:
                state.upload.reading.warn(f"{self.name}: {NO_REPLIES}")
            elif not draft.beside_empty_reply:
                state.upload.reading.warn(f"{self.name}: {LOST_REPLIES}")


class Gatherer:
    def __init__(self, upload: Upload) -> None:
        self._upload, self._reading = upload, upload.reading
        self.drafts: list[Draft] = []
        self.columns_seen: set[str] = set()
        self._excuses: list[Problem] = []
        """Why the skipped files gave nothing: the upload's problems, if no other file gives anything."""

    def take(self, document: Document) -> None:
        harvest = Harvest(FileState(document, self._upload))
        harvest.read()
        self.columns_seen |= harvest.state.columns_seen
        if harvest.drafts:
            self.drafts += harvest.drafts
            names = " and ".join(
                found.name if found in TOOL_FORMATS else f"{found.name} {document.container}"
                for found in harvest.formats
            )
            self._reading.files.append(FileRead(document.name, names, len(harvest.drafts)))
        is_data = not document.bundled or document.name.lower().endswith(DATA_SUFFIXES)
        if harvest.samples and is_data and len(self._reading.unclear_tables) < PROBLEMS_OF_A_STRAY:
            self._reading.unclear_tables.append(UnclearTable(document.name, harvest.samples))
        if harvest.drafts or harvest.damaged or not (harvest.harmless or document.bundled):
            self._reading.problems += harvest.problems
        else:
            self._skip(harvest, is_surprise=is_data and not harvest.harmless)

    def _skip(self, harvest: Harvest, *, is_surprise: bool) -> None:
        first = harvest.problems[0]
        self._reading.skipped.append(Skipped(harvest.name, first.message))
        if is_surprise:
            self._reading.warn(f"No answers were read from {first}")
        if len(self._excuses) < limits.MAX_PROBLEMS:
            self._excuses += harvest.problems

    def excuses(self) -> list[Problem]:
        return self._excuses or [Problem("The upload holds no file of answers.")]
