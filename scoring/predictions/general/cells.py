"""Undoing what tables and data frames do to a value: printing it, flattening it and padding it."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

from scoring.core.values import Record
from scoring.predictions.records import as_flag, is_blank
from scoring.predictions.shelf import whole
from scoring.registry import TASKS

ANSWER_KEYS = {next(iter(task.answer_example)) for task in TASKS.values()}

_FORMS = {key: type(form) for task in TASKS.values() for key, form in task.answer_example.items()}
_OPENING = re.compile(r"(?s)\s*(\[\s*[\[\]{('\"\dA-Z]|\{\s*['\"}]|array\(|[A-Z]\w+\(\w+=.*(content|text)=)")
_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""


def is_answer(value: object) -> bool:
    """Whether it has the key of some task's answers."""
    return isinstance(value, dict) and any(not is_blank(value[key]) for key in ANSWER_KEYS & value.keys())


def parsed(cell: Any) -> Any:
    """A list or an object written as JSON, or as Python or numpy prints it. Any other cell stays as it is."""
    if not isinstance(cell, str) or not _OPENING.match(cell):
        return cell
    cell = whole(cell)
    with suppress(ValueError, RecursionError):
        return json.loads(cell, strict=False)
    # numpy prints a list with no commas, and Python would join its texts into one.
    item_end = r"[})\]]" if "," in re.sub(_STRING, "", cell) else rf"[}})\]]|{_STRING}"
    source = re.sub(
        rf"({item_end})(?=\s+[\[{{'\"a])|{_STRING}", lambda end: end[0] + "," * bool(end[1]), cell
    )
    with (
        suppress(ValueError, TypeError, SyntaxError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        return json.loads(json.dumps(_literal(ast.parse(source.strip(), mode="eval").body)))
    return cell


def _literal(node: Any) -> object:
    """As `ast.literal_eval`, but `array(x)` is x, and `Message(a=b)` an object. Nothing is run."""
    match node:
        case ast.Call(args=[value, *_]):
            return _literal(value)
        case ast.Call():
            return {keyword.arg: _literal(keyword.value) for keyword in node.keywords}
        case ast.Dict():
            return dict(zip(map(_literal, node.keys), map(_literal, node.values), strict=True))
        case ast.List() | ast.Tuple():
            return list(map(_literal, node.elts))
    return None if isinstance(node, ast.Name) and node.id == "nan" else ast.literal_eval(node)


def nested(record: Record) -> Record:
    """A record whose keys `a.b` and `a.c`, as `json_normalize` writes them, are one object again."""
    tree = {key: value for key, value in record.items() if "." not in key[1:]}
    for key in [key for key in record if key not in tree and not is_blank(record[key])]:
        head, _, rest = key.partition(".")
        inner = {} if is_blank(tree.get(head)) else tree[head]
        tree |= {head: inner | {rest: record[key]}} if isinstance(inner, dict) else {key: record[key]}
    return {key: nested(each) if each is not record.get(key) else each for key, each in tree.items()}


def tidied(value: Any, key: str = "") -> Any:
    """A bare answer as it was before its parts were printed, and Arrow gave it the keys of all the others."""
    value = parsed(value) if _FORMS.get(key) in (list, dict) else value
    if isinstance(value, dict):
        is_flat = _FORMS.get(key) is dict  # so its own members may have been cells
        kept = {name: each for name, each in value.items() if not _is_padding(name, each)}
        return {name: tidied(parsed(each) if is_flat else each, name) for name, each in kept.items()}
    return (
        list(map(tidied, value)) if isinstance(value, list) else as_flag(value) if key == "success" else value
    )


def _is_padding(key: str, value: object) -> bool:
    return is_blank(value) and (key in _FORMS or not isinstance(value, str))
