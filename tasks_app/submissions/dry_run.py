"""What an upload would come to. It judges nothing, so it gives no score away and costs no quota."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypedDict

import scoring
from scoring.core.problems import collecting
from scoring.core.values import storable
from scoring.core.verdict import InvalidAnswerError
from scoring.predictions import ReplyState
from scoring.stats.comparison import detectable_gap
from scoring.stats.scores import FULL_COVERAGE
from tasks_app.catalog.models import LevelSet, Subset
from tasks_app.submissions.intake import plan_addition
from tasks_app.submissions.models import Submission
from tasks_app.submissions.uploads import Upload

EXAMPLES = 50


class LiteCoverage(TypedDict):
    levels: int
    detectable_gap: float


class TaskCoverage(TypedDict):
    answered: int
    total: int
    ranked: bool
    lite: LiteCoverage | None
    rows: int
    repeated: int
    unreadable: int
    truncated: int
    refused: int
    errored: int


class FileFound(TypedDict):
    file: str
    format: str
    rows: int
    id_path: str
    reply_path: str


class FileSkipped(TypedDict):
    file: str
    reason: str


class UnknownId(TypedDict):
    id: str
    suggestion: str | None
    file: str
    line: int | None


class RepeatedId(TypedDict):
    task: str
    id: str
    rows: int


class UnclearTable(TypedDict):
    file: str
    columns: dict[str, list[str]]


class Question(TypedDict):
    option: str
    file: str
    candidates: dict[str, list[str]]


class Example(TypedDict):
    task: str
    id: str
    reply: str | None
    answer: Any


class ProblemFound(TypedDict):
    file: str | None
    line: int | None
    message: str


class DryRun(TypedDict):
    acceptable: bool
    edition: str
    problems: list[ProblemFound]
    formats: dict[str, int]
    files: list[FileFound]
    skipped: list[FileSkipped]
    models: list[str]
    tasks: dict[str, TaskCoverage]
    unknown_ids: list[UnknownId]
    repeated_ids: list[RepeatedId]
    dropped: dict[str, int]
    unclear_tables: list[UnclearTable]
    questions: list[Question]
    example: Example | None
    warnings: list[str]
    suspects: dict[str, int]
    suspect_ids: dict[str, list[str]]
    replaced: int
    goes_private: bool


def dry_run(upload: Upload, submission: Submission | None = None) -> DryRun:
    """With a submission, its figures are those that it would have with these files added.

    Lists of files and of ids are cut to their first `EXAMPLES`; counts are whole.
    """
    reading, rows, addition = upload.reading, upload.rows_by_task(), None
    problems, dropped = [*reading.problems], [*reading.dropped]
    if submission and not problems:
        with collecting(problems):
            addition = plan_addition(submission, upload)
            rows = {task: combined.rows for task, combined in addition.tasks.items()}
            dropped += [each for combined in addition.tasks.values() for each in combined.dropped]
    suspect_ids = defaultdict(list)
    for row in (row for row in reading.rows if row.suspect):
        suspect_ids[row.suspect].append(row.id)
    repeated = [{"task": task, "id": name, "rows": rows} for (task, name), rows in reading.repeated.items()]
    report: DryRun = storable(
        {
            "acceptable": not problems,
            "edition": upload.version.edition.slug,
            "problems": [asdict(problem) for problem in problems],
            "formats": Counter(file.format for file in reading.files),
            "files": [asdict(file) for file in reading.files[:EXAMPLES]],
            "skipped": [asdict(file) for file in reading.skipped[:EXAMPLES]],
            "models": reading.models,
            "tasks": {task: _coverage(upload, task, rows[task]) for task in rows},
            "unknown_ids": [asdict(unknown) for unknown in reading.unknown_ids[:EXAMPLES]],
            "repeated_ids": repeated[:EXAMPLES],
            "dropped": Counter(each.reason for each in dropped),
            "unclear_tables": [
                {"file": question.file, "columns": question.candidates}
                for question in reading.questions
                if question.option.endswith("_column")
            ],
            "questions": [asdict(question) for question in reading.questions],
            "example": reading.example and asdict(reading.example),
            "warnings": reading.warnings[:EXAMPLES],
            "suspects": reading.suspects,
            "suspect_ids": {cause: ids[:EXAMPLES] for cause, ids in suspect_ids.items()},
            "replaced": len(addition.replaced) if addition else 0,
            "goes_private": bool(addition and addition.goes_private),
        }
    )
    return report


def _coverage(upload: Upload, task: str, rows: list[scoring.Prediction]) -> TaskCoverage:
    levels = upload.levels[task]
    per_level, states = Counter(row.id for row in rows), Counter(row.state for row in rows)
    replied = {row.id for row in rows if row.state is not ReplyState.ERROR}
    stored = (levels.rows[level_id] for level_id in replied)
    answered = sum(not (level.unranked_reason or level.withdrawn_reason) for level in stored)
    total = levels.level_set.counted_size
    return TaskCoverage(
        answered=answered,
        total=total,
        ranked=answered >= FULL_COVERAGE * total,
        lite=_lite_coverage(levels.level_set, replied),
        rows=len(rows),
        repeated=sum(count > 1 for count in per_level.values()),
        unreadable=sum(row.state is ReplyState.COMPLETE and not _readable(row, levels) for row in rows),
        truncated=states[ReplyState.TRUNCATED],
        refused=states[ReplyState.REFUSED],
        errored=states[ReplyState.ERROR],
    )


def _lite_coverage(level_set: LevelSet, replied: set[str]) -> LiteCoverage | None:
    """None unless enough of `lite` is answered for a rank there. A sealed edition has no subsets."""
    ids = [] if level_set.edition.sealed else Subset.lite().ids_in(level_set)
    if not ids or len(replied.intersection(ids)) < FULL_COVERAGE * len(ids):
        return None
    return LiteCoverage(levels=len(ids), detectable_gap=detectable_gap(len(ids)))


def _readable(row: scoring.Prediction, levels: Mapping[str, scoring.Level]) -> bool:
    level = levels[row.id]
    try:
        answer = row.answer_in(level)
    except InvalidAnswerError:
        return False
    return level.resembles(answer) or (level.stepwise and isinstance(answer, dict))
