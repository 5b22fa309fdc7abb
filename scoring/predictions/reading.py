"""What a caller may choose, and all that reading an upload gives: its rows, its findings and its problems."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Self

from scoring.core.extraction import extract_answer
from scoring.core.level import Level
from scoring.core.problems import Problem
from scoring.core.values import Record, listed
from scoring.core.verdict import Evidence, InvalidAnswerError, ReplyState, Verdict
from scoring.predictions.shelf import whole

WARNINGS_KEPT = 200
LINES_NAMED = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Prediction:
    """A model's reply to one level, or a bare answer where `reply` is None.

    Straight from a reader, `task` may be empty and `id` is as the file spells it. From a reading with a
    shelf, a reply or reasoning may be a `LongText`.
    """

    task: str
    id: str
    reply: str | None = None
    answer: Any = None
    state: ReplyState = ReplyState.COMPLETE
    repeat: int = 1
    file: str = ""
    """As the uploader named it, so it is for their eyes only."""
    line: int | None = None
    claimed: bool | None = None
    """Whether the file itself says that the answer passed."""
    note: str = ""
    """A remark on how the row was read. It is in our words, so anyone may see it."""
    suspect: str = ""
    """The known fault of a harness that may have caused a false failure here, in our words."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    """Reasoning included."""
    played: bool = False
    """The episode was played turn by turn on our own frames. Its answer holds its actions alone."""
    reach: float | None = None
    """The agent's reach in metres, where the file gives it."""
    settings: Record = field(default_factory=dict)
    """How the run was made, as the file gives it."""
    reasoning: str = ""
    """What the model thought apart from its reply. It is never scored."""
    transcript: list[Record] = field(default_factory=list)
    """Each turn's `reply` and `action`, and perhaps `reasoning`, `input_tokens`, `output_tokens`, `state`."""

    def judge(self, level: Level) -> Verdict:
        verdict = level.judge(self.answer) if self.reply is None else level.judge_reply(whole(self.reply))
        # Our world is no approximation of an episode that was played in it.
        exact = self.played and verdict.evidence is Evidence.APPROXIMATE
        return replace(verdict, evidence=Evidence.REPLAYED) if exact else verdict

    def answer_in(self, level: Level) -> object:
        """May raise `InvalidAnswerError`."""
        return self.answer if self.reply is None else level.read_reply(whole(self.reply))

    def extracted(self) -> object:
        """The bare answer, or the object that the reply gives as its answer, if any."""
        return self.answer if self.reply is None else answer_in_text(self.reply)

    def without_claim(self) -> Self:
        """The row less its episode's reported outcome, so that judging it replays the actions."""
        if not isinstance(self.answer, dict):
            return self
        return replace(self, answer={key: value for key, value in self.answer.items() if key != "success"})


def answer_in_text(reply: str) -> Record | None:
    try:
        return extract_answer(words) if "{" in (words := whole(reply)) else None
    except InvalidAnswerError:
        return None


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    task: str | None = None
    """The task of the rows that do not name their own."""
    id_column: str | None = None
    reply_column: str | None = None
    """Each is a column's name or a path, such as `response.outputs[].text`, or the start of one."""
    model: str | None = None
    """Which of several models to take. Messages call it `source_model`, as the API does."""


@dataclass(frozen=True, slots=True)
class FileRead:
    file: str
    format: str
    rows: int
    """Before copies and retries were dropped."""
    id_path: str = ""
    reply_path: str = ""
    """Where the general reader found the ids and the replies. Empty for a tool's own format."""


@dataclass(frozen=True, slots=True)
class Example:
    """A row as it was read, with the answer found in it, if any. It is not judged."""

    task: str
    id: str
    reply: str | None
    answer: Any


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    reason: str


@dataclass(frozen=True, slots=True)
class Dropped:
    row: Prediction
    reason: str


@dataclass(frozen=True, slots=True)
class UnknownId:
    id: str
    suggestion: str | None
    file: str
    line: int | None


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that the files leave open. One of the problems says why."""

    option: str
    """What answers it: `task`, `id_column`, `reply_column` or `source_model`."""
    file: str
    candidates: dict[str, list[str]]
    """Each possible answer, with the starts of its first few values."""


@dataclass(slots=True)
class Reading:
    """What a dry run shows. Only the rows are fit to publish, and only if there are no problems."""

    rows: list[Prediction] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    files: list[FileRead] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    media_skipped: int = 0
    """Pictures and videos, which are too many to list and are never unpacked."""
    models: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    unknown_ids: list[UnknownId] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    stray_names: set[str] = field(default_factory=set)
    """Short values that are no level here, but may be ids of another edition."""
    by_number: bool = False
    """Some rows were matched by number alone, so they would fit any edition that has their task."""

    @property
    def example(self) -> Example | None:
        """The first row that holds an answer, or else the first."""
        row = next(chain((row for row in self.rows if row.extracted() is not None), self.rows), None)
        return Example(row.task, row.id, whole(row.reply), row.extracted()) if row else None

    def better_editions(self, editions: Mapping[str, Container[str]]) -> list[str]:
        """If no row fits this edition: of some others, given by their ids, those that know most ids."""
        counts = {slug: sum(name in ids for name in self.stray_names) for slug, ids in editions.items()}
        return [slug for slug, count in counts.items() if count == max(counts.values()) > 0 and not self.rows]

    @property
    def repeated(self) -> dict[tuple[str, str], int]:
        """The number of rows of each (task, id) that has several."""
        counts = Counter((row.task, row.id) for row in self.rows)
        return {level: count for level, count in counts.items() if count > 1}

    @property
    def suspects(self) -> Counter[str]:
        """The number of rows that each recognised fault of a harness touches."""
        return Counter(row.suspect for row in self.rows if row.suspect)

    def warn(self, message: str) -> None:
        if len(self.warnings) < WARNINGS_KEPT and message not in self.warnings:
            self.warnings.append(message)


def without_options(message: str) -> str:
    """A message less the option that it names, for a page, where the choice is made by clicking."""
    return re.sub(r" with '(task|id_column|reply_column|source_model)'", "", message)


def condensed(problems: Iterable[Problem]) -> list[Problem]:
    """A fault that a file repeats is told once, so that it does not bury the others."""
    groups: dict[tuple[str | None, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        groups[problem.file, problem.message].append(problem)
    return [_with_lines(first, others) for first, *others in groups.values()]


def _with_lines(first: Problem, others: list[Problem]) -> Problem:
    lines = list(dict.fromkeys(str(other.line) for other in others if other.line not in (None, first.line)))
    if not lines:
        return first
    rest = [f"{len(lines) - LINES_NAMED:,} more"] if lines[LINES_NAMED:] else []
    places = f"line{'s' if lines[1:] else ''} {listed(lines[:LINES_NAMED] + rest)}"
    return replace(first, message=f"{first.message} Also on {places}.")
