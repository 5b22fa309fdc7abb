"""The files that the games' harness writes: each episode's responses and summary, and a run's table.

A response's action is its `action_taken` if that is a fallback, and otherwise the object in its text.
A Snake log's `Completed` means only that the snake died.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from scoring.core.values import Record, counted
from scoring.core.verdict import ReplyState
from scoring.games import TASKS
from scoring.games.entries import FALLBACK, object_in, read_entry
from scoring.games.level import GameLevel
from scoring.games.source import SNAKE_FOODS
from scoring.predictions.reading import Dropped
from scoring.predictions.records import (
    Draft,
    Format,
    Item,
    NotPredictionsError,
    Upload,
    as_flag,
    count,
    flag,
    is_blank,
    objects,
    text,
)

OUTCOME_KEYS = ("success", "won", "cube_solved", "completed")
AS_CANDIDATES = (
    "It is replayed as the harness plays replies that come as Gemini’s candidates: every move is one cell, "
    "and only an action’s name counts."
)
DISAGREES = (
    "Our replay differs from the log in its outcome or length, so the log’s verdict stands as reported."
)

_GAMES = {task.name for task in TASKS}
_FILE_NAME = re.compile(
    rf"({'|'.join(_GAMES)})_(?:evaluation_summary|model_responses)_(?:(?:level)?([0-9]{{1,2}})_)?"
)
_ID = re.compile(r"level_[0-9]{2}|run_[0-9]{3}")
_TIME = re.compile(r"([0-9]{8})_([0-9]{6})")


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """What one file tells of an episode. Responses have no `score`, and a summary has no `entries`."""

    entries: list[object] | None = None
    score: float | None = None
    steps: int | None = None
    has_candidates: bool = False
    time: int = 0


def _read_responses(item: Item) -> Iterator[Draft]:
    responses = objects(item.get("responses"))
    transcript: list[Record] = []
    for response in responses:
        taken, reply = text(response.get("action_taken")), text(response.get("response_text"))
        transcript.append({"reply": reply, "action": taken})
    entries = [
        turn["action"] if turn["action"].startswith(FALLBACK) else object_in(turn["reply"])
        for turn in transcript
    ]
    has_candidates = any("candidates=" in text(response.get("raw_response")) for response in responses)
    account = Account(entries=entries, has_candidates=has_candidates, time=_time(item))
    yield _filed(item, account, item.get("evaluation_info", "model"), transcript=transcript)


def _read_summary(item: Item) -> Iterator[Draft]:
    account = Account(score=_score(item), steps=count(item.get("total_frames")), time=_time(item))
    yield _filed(item, account, item.get("model"))


def _read_table_row(item: Item) -> Iterator[Draft]:
    task, _, level_id = text(item.get("task_id")).strip().rpartition("/")
    written = "" if is_blank(item.get("actual_actions")) else text(item.get("actual_actions"))
    entries: list[object] = [action.strip() for action in written.split(";")] if written else []
    account = Account(entries=entries, score=_score(item), steps=count(item.get("actual_actions_count")))
    row = item.row(level_id, task=task or text(item.get("game")))
    model = "" if is_blank(item.get("model")) else text(item.get("model"))
    yield Draft(row, model=model, facts=account, is_summary=True)


def _score(item: Item) -> float | None:
    """Snake's 'Completed' only says that the snake died, so its foods count."""
    if text(item.get("game")).strip().lower() == "snake" or not is_blank(item.get("snake_length")):
        foods = count(item.get("score"))
        return None if foods is None else min(foods, SNAKE_FOODS) / SNAKE_FOODS
    stated = (flag(as_flag(item.get(key))) for key in OUTCOME_KEYS)
    return next((float(won) for won in stated if won is not None), None)


def _time(item: Item) -> int:
    return max((int(day + clock) for day, clock in _TIME.findall(posixpath.basename(item.path))), default=0)


def _filed(item: Item, account: Account, model: object, **content: Any) -> Draft:
    """The file's folders tell its game and level, and so, but for Snake's run, does its name."""
    *folders, name = item.path.split("/")
    named = _FILE_NAME.match(name)
    task = named[1] if named else next((folder for folder in reversed(folders) if folder in _GAMES), None)
    level_id = (
        f"level_{named[2]:0>2}"
        if named and named[2]
        else next(filter(_ID.fullmatch, reversed(folders)), None)
    )
    if not (task and level_id):
        raise NotPredictionsError("Only its folder says which game this log is of. Upload the run as a zip.")
    return Draft(item.row(level_id, task=task, **content), model=text(model), facts=account)


def _is_table_row(item: Item) -> bool:
    return item.has("game", "task_id", "completed")


def settle(drafts: list[Draft], upload: Upload) -> list[Draft]:
    """One row for each level that the harness tells of: its last episode with an outcome."""
    accounts: dict[tuple[str, str], list[Draft]] = defaultdict(list)
    rows: list[Draft] = []
    for draft in drafts:
        (accounts[draft.level] if isinstance(draft.facts, Account) else rows).append(draft)
    reruns = 0
    for (task, level_id), rivals in accounts.items():
        level = upload.index.data[task][level_id]
        if not (isinstance(level, GameLevel) and level.is_published):
            upload.reading.problems += (
                rivals[0].problem(f"The harness has no level {level_id} of {task}.").problems
            )
            continue
        turns, outcome = _last_episode(rivals)
        reruns += sum(one.facts.entries is None for one in rivals) > 1
        why = "It is another record of the same level, whose last episode counts."
        upload.reading.dropped.extend(
            Dropped(one.row, why) for one in rivals if one is not turns and one is not outcome
        )
        turns.amend(**_content(level, turns.facts, outcome.facts))
        rows.append(turns)
    if reruns:
        upload.reading.warn(f"{counted(reruns, 'game')} ran more than once; the last run counts.")
    return rows


def _last_episode(rivals: list[Draft]) -> tuple[Draft, Draft]:
    """The records of its turns and of its outcome. The table, which lacks overrides, is the last resort."""
    outcome = max(reversed(rivals), key=lambda one: (one.facts.score is not None, one.facts.time))

    def merit(one: Draft) -> tuple[bool, bool, bool, int]:
        account: Account = one.facts
        fits = account.entries is not None and outcome.facts.steps in (None, len(account.entries))
        beside = posixpath.dirname(one.row.file) == posixpath.dirname(outcome.row.file)
        nearness = -abs(account.time - outcome.facts.time) if outcome.facts.time else account.time
        return fits, account.entries is not None and not one.is_summary, beside, nearness

    return max(rivals, key=merit), outcome


def _content(level: GameLevel[Any], turns: Account, outcome: Account) -> Record:
    """A row's answer: the turns as they replay to the log's outcome, or else that outcome as reported."""
    entries = (turns.entries or [])[: level.cap]
    steps = len(entries) if outcome.steps is None else outcome.steps
    readings = [("", entries), (AS_CANDIDATES, [_as_candidate(level, entry) for entry in entries])]
    claimed = None if outcome.score is None else outcome.score == 1
    for note, actions in (readings[::-1] if turns.has_candidates else readings) if level.logs_replay else ():
        episode = level.start().play(actions)
        agrees = episode.ended if outcome.score is None else level.score(episode.state) == outcome.score
        if agrees and episode.steps_used == steps:
            return {"answer": episode.answer, "claimed": claimed, "note": note}
    if outcome.score is None:  # a failed request leaves no summary
        return {"reply": "", "state": ReplyState.ERROR}
    names = (
        level.start().play(entries).actions
        if level.logs_replay
        else [read_entry(one).name or None for one in entries]
    )
    answer = {"actions": names, "reported": {"score": outcome.score, "steps": min(steps, level.cap)}}
    return {"answer": answer, "claimed": claimed, "note": DISAGREES if level.logs_replay else ""}


def _as_candidate(level: GameLevel[Any], given: object) -> object:
    """An entry as the harness plays it on its route for Gemini 3: by its name alone, or as unreadable."""
    if isinstance(given, str) and given.startswith(FALLBACK):
        return given
    bare = {"action": read_entry(given).name}
    return bare if level.action_for(read_entry(bare)) else None


FORMATS = (
    Format(
        "SpatialWorld game responses",
        lambda item: item.has("evaluation_info", "responses"),
        _read_responses,
        settle,
    ),
    Format("SpatialWorld game table", _is_table_row, _read_table_row, settle),
    Format(
        "SpatialWorld game summary", lambda item: item.has("total_frames", "max_steps"), _read_summary, settle
    ),
)
