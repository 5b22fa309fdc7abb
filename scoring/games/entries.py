"""What a model or a log says for one turn, read as the benchmark reads it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from scoring.core.values import Record, quoted
from scoring.core.verdict import InvalidAnswerError

FALLBACK = "default_"
"""Logs put this before an action that the game chose because the reply named none of its own."""

_SIZED_MOVE = re.compile(r"(move_forward|move_backward)\((.*)\)", re.DOTALL)
_FACE_TURN = re.compile(r"rotate_face\(([^,]*),(.*)\)", re.DOTALL)
_BRACES = re.compile(r"\{[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+\}")


class Entry(NamedTuple):
    name: str = ""
    """Empty for a reply that could not be read."""
    granularity: object = None
    face: object = None
    direction: object = None


def read_entry(value: object) -> Entry:
    """An object is a model's reply and a string is the logs' form. Anything else is unreadable."""
    if isinstance(value, str):
        name = value.removeprefix(FALLBACK)
        if move := _SIZED_MOVE.fullmatch(name):
            return Entry(move[1], move[2])
        if turn := _FACE_TURN.fullmatch(name):
            return Entry("rotate_face", None, turn[1], turn[2])
        return Entry(name)
    if isinstance(value, dict) and isinstance(action := value.get("action"), str) and action:
        return Entry(action, value.get("granularity"), value.get("face"), value.get("direction"))
    return Entry()


def entries_of(answer: object) -> list[object]:
    """An answer's list of turns. Raises `InvalidAnswerError`."""
    if not isinstance(answer, dict):
        raise InvalidAnswerError("not_an_object", f"The answer must be an object, not {quoted(answer)}.")
    if "actions" not in answer:
        raise InvalidAnswerError("actions_missing", "The answer has no 'actions'.")
    if not isinstance(entries := answer["actions"], list):
        raise InvalidAnswerError("actions_not_list", f"'actions' must be a list, not {quoted(entries)}.")
    for number, entry in enumerate(entries, 1):
        if not (entry is None or isinstance(entry, str | dict)):
            reason = f"Action {number} is {quoted(entry)}, but must be a name, an object or null."
            raise InvalidAnswerError("bad_action", reason)
    return entries


def object_in(reply: str) -> Record | None:
    """The first object with an 'action' in a reply, or else in the strings of the JSON that it holds."""
    whole = _parsed(reply)
    if isinstance(whole, list):
        return None
    if isinstance(whole, dict) and "action" in whole:
        return whole
    blocks = [block for block in map(_parsed, _BRACES.findall(reply)) if isinstance(block, dict)]
    if found := next((block for block in blocks if "action" in block), None):
        return found
    inner = (object_in(text) for text in _strings(blocks if whole is None else whole) if "{" in text)
    return next(filter(None, inner), None)


def _parsed(text: str) -> object:
    try:
        return json.loads(text.strip())
    except (ValueError, RecursionError):
        return None


def _strings(value: object) -> Iterator[str]:
    waiting = [value]
    while waiting:
        match waiting.pop():
            case str(text):
                yield text
            case dict(members):
                waiting.extend(reversed(members.values()))
            case list(items):
                waiting.extend(reversed(items))
