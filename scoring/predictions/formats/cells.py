"""The values that programs flatten into a table's cells, and the texts that they wrap in objects."""

import ast
import json
import warnings
from contextlib import suppress
from typing import Any

from scoring.predictions.columns import REPLY_KEYS
from scoring.predictions.files.json_values import DECODER
from scoring.predictions.formats.record import dig, objects
from scoring.predictions.formats.responses import text_of

LONGEST_LITERAL = 200_000  # Python's parser needs far more memory than JSON's
BLANKS = (None, "", "NA", "NaN", "nan", "None", "null", "NULL")
FLAGS = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}


def is_blank(value: object) -> bool:
    """Whether it is what pandas, R or a database writes for a missing value."""
    return value in BLANKS or value != value  # only NaN differs from itself


def as_flag(value: Any) -> Any:
    return FLAGS.get(str(value).strip().lower(), value) if isinstance(value, str | int | float) else value


def parsed(cell: Any) -> Any:
    """A list or an object written as JSON, or as Python prints it. Any other cell stays as it is."""
    if not isinstance(cell, str) or not cell.lstrip().startswith(("{", "[")):
        return cell
    with suppress(ValueError, RecursionError):
        return DECODER.decode(cell)
    faults = (ValueError, TypeError, SyntaxError, RecursionError, MemoryError)
    if len(cell) <= LONGEST_LITERAL:
        with suppress(*faults), warnings.catch_warnings(action="ignore"):
            return json.loads(json.dumps(ast.literal_eval(cell)))
    return cell


def unwrapped(value: Any) -> Any:
    """The text of a chat message, of a conversation's last turn, or of an object such as {"text": ...}."""
    turns = objects(value)
    if any(turn.get("role") == "user" for turn in turns):
        value = turns[-1] if turns[-1].get("role") != "user" else None  # a prompt may hold a sample answer
    if isinstance(dig(value, "message"), dict):
        value = value["message"]
    if not isinstance(value, dict) or "actions" in value:
        return value
    if "role" in value:
        return text_of(value.get("content"))
    texts = (value.get(key) for key in (*REPLY_KEYS, "content", "text"))
    return next((found for found in texts if isinstance(found, str)), value)
