"""What passes between the steps of a reading: documents, records, drafts of rows, and how a reply ended."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from scoring.core.extraction import MARKER
from scoring.core.problems import InputError, Problem
from scoring.core.values import Record, as_integer, printable, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.names import LevelIndex, column_key, without_repeat
from scoring.predictions.reading import Options, Prediction, Question, Reading
from scoring.predictions.shelf import Shelf, whole

MAX_COUNT = 2**31 - 1
BLANKS = ("", "NA", "N/A", "NaN", "nan", "None", "null", "NULL", "<NA>")
FLAGS = dict.fromkeys(("true", "t", "1", "1.0", "yes", "y", "success", "pass", "passed"), True)
FLAGS |= dict.fromkeys(("false", "f", "0", "0.0", "no", "n", "failure", "fail", "failed"), False)
CHOICES = {"task": "the task", "source_model": "one", "id_column": "the levels’ ids"}
CHOICES |= {"reply_column": "your model’s replies"}
INPUT_TOKENS = ("input_tokens", "prompt_tokens", "prompt_token_count", "prompt_eval_count")
OUTPUT_TOKENS = ("output_tokens", "completion_tokens", "candidates_token_count", "eval_count")
CACHED_TOKENS = re.compile(r"cache_(read|creation|write)_input_tokens|input_tokens_cache_(read|write)")
ENDING_NAMES = ("finish_reason", "finish_reasons", "done_reason", "completion_reason", "stop_reason")

_FAILED = re.compile(r"(?i)error(ed)?|failed|cancell?ed|expired|timeout")
_OUTAGE = re.compile(r"(?i)rate.?limit|timed?.?out|connect|overload|quota|unavailable|api|\b(429|5\d\d)\b")
_ENDINGS = {
    ReplyState.COMPLETE: r"(stop|stop_sequence|end_turn|end|eos|eos_token|completed?|finish(ed)?|none|)$",
    ReplyState.TRUNCATED: r"length|max_(output_|new_)?tokens|model_(length|context)|token_limit|incomplete",
    ReplyState.REFUSED: (
        r"content_filter|refusal|(image_)?safety|recitation|blocklist|prohibited|spii|model_armor|guardrail"
    ),
}
_FAILURE_TEXT = re.compile(
    r"\[LMMS_EVAL_(REQUEST_FAILED|BUDGET_EXCEEDED)|Failed to obtain answer|Error code: \d|Traceback \(most"
    r"|[\w.]+(Error|Exception)([:(]|$)|(?i:[\W_]*((api|request)[ _])?(error|exception)([:\]>]|[\W_]*$))"
)


class BadRecordError(Exception):
    """One record cannot be read; the next may be."""


class BadFileError(Exception):
    """The rest of a file cannot be read. Among other files, one that has given no row is skipped."""


class NotPredictionsError(BadFileError):
    """A file of a known kind that holds no answers, so skipping it needs no warning."""


class DamagedError(BadFileError):
    """Answers may be lost, so the file is never skipped."""


def over_limit(limit: str, file: str) -> InputError:
    return InputError(Problem(f"An upload may hold at most {limit}.", file))


@dataclass(slots=True)
class Upload:
    """What every step of one reading shares."""

    index: LevelIndex
    options: Options
    reading: Reading
    sealed: bool = False
    """The levels' solutions are secret, so nothing that is said of the upload may depend on them."""
    shelf: Shelf | None = None
    options_used: set[str] = field(default_factory=set)

    def shortened(self, value: Any) -> Any:
        return self.shelf.shortened(value) if self.shelf else value

    def ask(
        self, option: str, reason: str, file: str, candidates: Iterable[str], line: int | None = None
    ) -> InputError:
        """Notes a choice that the user must make, and gives its problem. `candidates` may map to samples."""
        if all(question.option != option for question in self.reading.questions):
            samples: Record = {printable(name): dig(candidates, name) or [] for name in candidates}
            self.reading.questions.append(Question(option, file, samples))
        return InputError(
            Problem(printable(f"{reason} Choose {CHOICES[option]} with '{option}'."), file or None, line)
        )


@dataclass(slots=True)
class Document:
    """A file, or a sheet or a list within one."""

    name: str
    container: str
    """How the records are written, such as "CSV"."""
    entries: Iterable[tuple[int | None, object]]
    """Each value with its line. An exception stands for a part that cannot be read."""
    header: Record = field(default_factory=dict)
    """What the file says of all its records."""
    bundled: bool = False
    """It came among other things in an archive, a folder or a workbook."""


@dataclass(slots=True)
class Draft:
    """A row, with what it takes to match it and to weed it out."""

    row: Prediction
    model: str = ""
    owner_folder: str = ""
    """For a tool that names no model: the folder that it writes one model's files to."""
    stamp: str = ""
    """What tells a copy from an equal repeat: a response's id, or a time."""
    blank: bool = False
    """The reply is missing and nothing says why. Beside a later reply, it was a failed request."""
    facts: Any = None
    """Whatever a harness's format keeps for its own `settle`."""
    is_summary: bool = False
    """It only sums up an episode, so it does not show its task, and the episode's own log replaces it."""

    @property
    def level(self) -> tuple[str, str]:
        return self.row.task, self.row.id

    def amend(self, **changes: Any) -> None:
        self.row = replace(self.row, **changes)

    def problem(self, message: str) -> InputError:
        return InputError(Problem(message, self.row.file, self.row.line))


class Item:
    """One record. `fields` has its keys in one spelling, whatever their case and separators."""

    def __init__(self, raw: Record, line: int | None, document: Document, upload: Upload) -> None:
        self.raw, self.line, self.document, self.upload = raw, line, document, upload
        self.fields: Record = {column_key(key): value for key, value in raw.items()}
        self.path, self.index = document.name.replace("\\", "/"), upload.index

    def holding(self, raw: Record) -> "Item":
        """Another record, from the same place."""
        return Item(raw, self.line, self.document, self.upload)

    def has(self, *keys: str) -> bool:
        return keys[0] in self.fields and all(key in self.fields for key in keys)

    def get(self, key: str, *path: str | int) -> Any:
        return dig(self.fields[key], *path) if key in self.fields else None

    def warn(self, message: str) -> None:
        self.upload.reading.warn(f"{self.document.name}: {message}")

    @contextmanager
    def collecting(self, problems: list[Problem]) -> Iterator[None]:
        try:
            yield
        except BadRecordError as error:
            problems.append(Problem(str(error), self.document.name, self.line))

    def row(self, level_id: object, *, task: str = "", repeat: int = 1, **content: Any) -> Prediction:
        if not isinstance(level_id, str) or not level_id.strip():
            raise BadRecordError(f"The id must be text that names a level, not {quoted(level_id)}.")
        name, suffix = without_repeat(level_id)
        repeat += suffix - 1 if suffix else 0
        file, line = self.document.name, self.line
        return Prediction(task=task, id=name, repeat=repeat, file=file, line=line, **content)


@dataclass(frozen=True, slots=True, eq=False)
class Format:
    name: str
    recognises: Callable[[Item], object]
    read: Callable[[Item], Iterable[Draft]] | None = None
    """Without it, the general reader reads the record, or what `reshape` makes of it."""
    settle: Callable[[list[Draft], Upload], list[Draft]] | None = None
    """Takes the upload's drafts once they have their levels, and drops or amends this format's own."""
    reshape: Callable[[Item], Record | None] | None = None


def without_answers(reason: str, recognises: Callable[[Item], object]) -> Format:
    """A file that lies beside results, or is uploaded by mistake. `reason` says what to upload instead."""

    def refuse(item: Item) -> Iterable[Draft]:
        raise NotPredictionsError(reason)

    return Format(reason, recognises, refuse)


def dig(value: Any, *path: str | int) -> Any:
    """What lies at a path of keys and places, or None."""
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and step < len(value) else None
        else:
            value = value.get(step) if isinstance(value, Mapping) else None
    return value


def text(value: object) -> str:
    return value if isinstance(value, str) else ""


def objects(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def as_flag(value: Any) -> Any:
    """True or false for any word for them. Anything else stays as it is."""
    return FLAGS.get(str(value).strip().lower(), value) if isinstance(value, str | int | float) else value


def is_blank(value: object) -> bool:
    """Whether it is what pandas, R or a database writes for a missing value."""
    return value is None or value != value or (isinstance(value, str) and value.strip() in BLANKS)


def count(*values: object) -> int | None:
    """The sum of those values that are plausible counts, if any is."""
    counts = [number for number in map(as_integer, values) if number is not None and number >= 0]
    return sum(counts) if counts and sum(counts) <= MAX_COUNT else None


def tokens(usage: object) -> Record:
    """A row's token counts from a usage object. Some providers count cached input and thoughts apart."""
    given = usage if isinstance(usage, dict) else {}
    inputs = [given[key] for key in INPUT_TOKENS if key in given][:1]
    inputs += [given[key] for key in given if CACHED_TOKENS.fullmatch(key)]
    outputs = [given[key] for key in OUTPUT_TOKENS if key in given][:1]
    outputs.append(given.get("thoughts_token_count"))
    return {"input_tokens": count(*inputs), "output_tokens": count(*outputs)}


def first_of(facts: Record, *names: str) -> Any:
    """The first value under one of the names that is not empty, or else an empty text."""
    return next(filter(None, map(facts.get, names)), "")


def state_of(ending: str) -> ReplyState:
    """Only a known normal ending, or none, is complete. An unknown one is a failed request."""
    word = ending.strip().lower().removeprefix("finishreason.")
    return next((state for state, known in _ENDINGS.items() if re.match(known, word)), ReplyState.ERROR)


def replied(reply: str, ending: str = "", *, failed: object = False, refused: object = False) -> Record:
    """A row's reply and state. A failure keeps its text only if that has an answer: it may be private."""
    words = whole(reply)
    has_marker = MARKER in words
    state = state_of("" if has_marker and ending == "unknown" else ending)  # some tools' word for none
    if failed or state is ReplyState.ERROR or (not has_marker and _FAILURE_TEXT.match(reply)):
        return {"reply": reply if has_marker else "", "state": ReplyState.ERROR}
    if refused or reply.startswith("[SAFETY_BLOCKED"):
        state = ReplyState.REFUSED
    elif state is ReplyState.COMPLETE and words.rfind("<think>") > words.rfind("</think>"):
        state = ReplyState.TRUNCATED
    return {"reply": reply, "state": state}


def ending_in(facts: Record) -> str:
    """The word for how a reply ended, among what a record says of it."""
    if facts.get("status") == "incomplete":
        return "content_filter" if facts.get("reason") == "content_filter" else "length"
    ending = first_of(facts, *ENDING_NAMES)
    return text(dig(ending, "type") or ending)


def has_failed(facts: Record, reply: str) -> bool:
    """Whether a record says that its request failed. Scripts also call a reply with no answer an error."""
    error = as_flag(first_of(facts, "error", "exception", "error_message", "is_error"))
    status = count(facts.get("status_code")) or 0
    is_outage = isinstance(error, dict) or _OUTAGE.search(text(error)) or status > 299
    has_sign = error or any(_FAILED.fullmatch(text(facts.get(name))) for name in ("status", "type"))
    is_failure = is_outage or (has_sign and (" " not in reply or reply in text(error)))
    return bool(is_failure) and "{" not in whole(reply)
