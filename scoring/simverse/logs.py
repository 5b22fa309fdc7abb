"""The files that SimVerse's runners write, one a level. Each task's runner has a shape of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from scoring.core.values import Record
from scoring.predictions.reading import answer_in_text
from scoring.predictions.records import (
    Draft,
    Format,
    Item,
    flag,
    objects,
    replied,
    text,
    tokens,
    without_answers,
)

Path = tuple[str, ...]

SUMMARY = "This is a run’s summary, with no answers. Upload the whole folder as a zip."
SUMMARY_NAMES = ("summary.json", "model_summary.json", "sample_manifest.json")
FALLBACK = "The file has no raw reply, so the runner’s parsed answer was scored as a fallback."
UNREADABLE = "The runner read an answer from this reply, but the benchmark’s published rule finds none."
NOT_KEPT = "The runner did not keep the reply."
OTHER_MODEL = "The runner switched to its fallback model for this level."
RENAMED = "The file uses an older name for the level, which was matched by its number."


@dataclass(frozen=True, slots=True)
class Runner:
    task: str
    reply: Path
    parsed: Path
    claim: Path


RAW, NORMALISED = ("raw_model_output",), ("normalized_answer",)
RUNNERS = {  # by the key that only its files have
    "pattern_iou": Runner(
        "voi", ("completion", "raw_content_text"), ("model_output",), ("is_pattern_matched",)
    ),
    "total_face_count": Runner("cube1", RAW, NORMALISED, ("is_fully_correct",)),
    "predicted_move_count": Runner("cube2", RAW, NORMALISED, ("is_valid_solution",)),
    "is_valid_format": Runner("lamp", RAW, NORMALISED, ("is_valid_solution",)),
    "data_item_path": Runner(
        "cutrope", ("model_output", "raw"), ("model_output", "parsed_json"), ("evaluation", "won")
    ),
}


def _runner(item: Item) -> Runner | None:
    if not (item.has("sample_id") or item.has("level_id")):
        return None
    if item.has("task", "raw_output") and (item.has("evaluation") or item.has("parsed_answer")):
        # The shape that the benchmark documents, though none of its runners writes it.
        return Runner(text(item.get("task")), ("raw_output",), ("parsed_answer",), ("evaluation", "status"))
    marked = (runner for mark, runner in RUNNERS.items() if item.has(mark))
    return next(
        (runner for runner in marked if item.has(runner.reply[0]) or item.has(runner.parsed[0])), None
    )


def _read(item: Item) -> Iterator[Draft]:
    runner = _runner(item)
    assert runner
    content, note = _content(item, runner)
    notes = [note]
    level_id = item.get("sample_id") or item.get("level_id")
    if runner.task == "voi" and (old := re.fullmatch(r"level([0-9]{1,3})", text(level_id))):
        level_id = f"voi-{int(old[1]) - 1:03}"
        notes.append(RENAMED)
    if any(attempt.get("is_fallback_model") for attempt in objects(item.get("completion", "attempts"))[-1:]):
        notes.append(OTHER_MODEL)
    claim = item.get(*runner.claim)
    row = item.row(
        level_id,
        task=runner.task,
        claimed=claim == "passed" if isinstance(claim, str) else flag(claim),
        note=" ".join(filter(None, notes)),
        **content,
        **tokens(item.get("completion", "usage") or item.get("usage")),
    )
    model = text(item.get("model", "model_name") or item.get("model"))
    yield Draft(row, model=model, stamp=text(item.get("saved_at_utc") or item.get("finished_at")))


def _content(item: Item, runner: Runner) -> tuple[Record, str]:
    """The raw reply wherever there is one, since runners accept what the published rule does not."""
    reply, parsed = text(item.get(*runner.reply)), item.get(*runner.parsed)
    stop = text(item.get("completion", "finish_reason"))
    if reply.strip():
        return replied(reply, stop), UNREADABLE if parsed and answer_in_text(reply) is None else ""
    if parsed and isinstance(parsed, dict):
        return {"answer": parsed}, FALLBACK
    if parsed and isinstance(parsed, str):
        return replied(parsed), FALLBACK
    failed = item.get("evaluation_status") in ("error", "request_error")
    failed = failed or item.get("completion", "request_error")
    return replied("", stop, failed=failed), NOT_KEPT if failed else ""


FORMATS = (
    # Summaries can quote parts of results, which must not count as further answers.
    without_answers(SUMMARY, lambda item: item.path.rpartition("/")[2] in SUMMARY_NAMES),
    Format("SimVerse runner result", _runner, _read),
)
