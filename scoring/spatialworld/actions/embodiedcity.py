"""The actions of EmbodiedCity's drone: a name and a granularity, instead of the unified actions."""

import json
import re
from contextlib import suppress
from itertools import islice

from scoring.core.values import Record, listed
from scoring.spatialworld.actions.syntax import (
    ENDINGS,
    SIZE_WORDS,
    Action,
    ActionError,
    Call,
    Dialect,
    unknown_action,
)

STRIDES = {"small": 2.5, "medium": 5.0, "large": 10.0}
YAWS = {"medium": 30.0, "large": 90.0}
MOVES = ("forward", "backward", "left", "right", "up", "down")
TURNS = ("yaw_left", "yaw_right")
NAMES = (*MOVES, *TURNS, *ENDINGS)
FALLBACK = Action("forward", metres=STRIDES["medium"])
OBJECTS_TRIED, LONGEST_OBJECT = 20, 20_000  # nested objects are decoded again at each of their braces

_OBJECT_START = re.compile(r'\{\s*"')
_decoder = json.JSONDecoder()


def read(item: object) -> Action:
    """An item of an answer's list: a logged action, which must be a real one, or a model's whole reply."""
    match item:
        case str():
            return parse_reply(item)
        case {"action": str(written), **rest} if (name := runtime_name(written)) in NAMES:
            return _action(name, _lower(rest.get("granularity")))
    raise ActionError(f"it must be an object whose 'action' is {listed(NAMES, 'or')}")


def parse_reply(reply: str) -> Action:
    """Read a reply as the harness does: it guesses from keywords, and at worst flies forward."""
    chosen = _first_object_with_action(reply)
    if name := _longest_name_in(_lower(chosen.get("action"))):
        return _action(name, _lower(chosen.get("granularity")))
    text = reply.lower()
    if name := _longest_name_in(text):
        return _action(name, next((size for size in SIZE_WORDS if size in text), ""))
    return FALLBACK


def as_logged(item: object) -> dict[str, str]:
    """Also reads the unified actions, and text such as "yaw_left large". May raise `ActionError`."""
    action = UNIFIED.read(item) if isinstance(item, str) and '"action"' not in item else read(item)
    if action.name.lower() not in NAMES:
        raise unknown_action(action.name)
    sizes, size = (YAWS, action.degrees) if action.name in TURNS else (STRIDES, action.metres)
    word = next((word for word, amount in sizes.items() if amount == size), "none")
    return {"action": action.name.lower(), "granularity": word}


def runtime_name(written: str) -> str:
    """Task files write "Yaw Left" for yaw_left."""
    return written.strip().lower().replace(" ", "_")


def _action(name: str, size: str) -> Action:
    if name in MOVES:
        return Action(name, metres=STRIDES.get(size, STRIDES["medium"]))
    if name in TURNS:
        return FALLBACK if size == "small" else Action(name, degrees=YAWS.get(size, YAWS["medium"]))
    return ENDINGS[name]


def _move(call: Call) -> Action:
    if call.stays_put:
        raise ActionError("the drone cannot wait")
    return _action(call.direction({name: name for name in MOVES}), call.size)


def _rotate(call: Call) -> Action:
    size = "large" if call.size in ("large", "90") else "medium"
    return _action(call.direction({"left": "yaw_left", "right": "yaw_right"}), size)


def _spelt_out(text: str, _arguments: str) -> Action:
    name, _, size = text.partition(" ")
    if name not in NAMES:
        raise unknown_action(text)
    return _action(name, size)


UNIFIED = Dialect({"move": _move, "rotate": _rotate}, _spelt_out)


def _first_object_with_action(reply: str) -> Record:
    for opening in islice(_OBJECT_START.finditer(reply), OBJECTS_TRIED):
        with suppress(ValueError, RecursionError):
            found: Record = _decoder.raw_decode(reply[opening.start() : opening.start() + LONGEST_OBJECT])[0]
            if "action" in found:
                return found
    return {}


def _longest_name_in(text: str) -> str:
    return max((name for name in NAMES if name in text), key=len, default="")


def _lower(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""
