"""A record as a flat list of paths and values: printed cells are parsed, and messages become their text."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from scoring.core.extraction import MARKER
from scoring.core.values import Record
from scoring.predictions.names import TEXT_NAMES, Role, column_key, role_of, steps_of
from scoring.predictions.records import (
    ENDING_NAMES,
    as_flag,
    dig,
    ending_in,
    first_of,
    has_failed,
    is_blank,
    objects,
    replied,
    text,
    tokens,
)
from scoring.predictions.shelf import whole
from scoring.registry import TASKS

ANSWER_KEYS = {next(iter(task.answer_example)) for task in TASKS.values()}

_FORMS = {key: type(form) for task in TASKS.values() for key, form in task.answer_example.items()}
_OPENING = re.compile(r"(?s)\s*(\[\s*[\[\]{('\"\dA-Z]|\{\s*['\"}]|array\(|[A-Z]\w+\(\w+=.*(content|text)=)")
_NOT_PYTHON = (ValueError, TypeError, SyntaxError, RecursionError)
_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_USERS = ("user", "human")
_ASKERS = (*_USERS, "system", "developer", "tool", "function")
_BLOCK = re.compile(r"(output_)?text|(redacted_)?thinking|reasoning|refusal|message|tool_use")

Place = tuple[int, ...]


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
    gap = rf"({item_end})(?=\s+[\[{{'\"a])|{_STRING}"
    source = re.sub(gap, lambda end: end[0] + "," * bool(end[1]), cell)
    with suppress(*_NOT_PYTHON), warnings.catch_warnings(action="ignore"):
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
    if isinstance(value, list):
        return list(map(tidied, value))
    return as_flag(value) if key == "success" else value


def _is_padding(key: str, value: object) -> bool:
    return is_blank(value) and (key in _FORMS or not isinstance(value, str))


class Leaf(NamedTuple):
    path: str
    at: Place
    """Its places in the lists on its way that have several items."""
    value: Any
    """A scalar, a bare answer, or an object whose members follow as leaves of their own."""
    aside: bool = False
    """It lies within what may be a model's own JSON, or a worked example that a user's turn follows."""

    def holding(self, value: object) -> "Leaf":
        return Leaf(self.path, self.at, value, self.aside)


def leaves_of(value: Any, path: str = "", at: Place = ()) -> Iterator[Leaf]:
    if isinstance(value, dict):
        yield from _object(value, path, at)
    elif isinstance(value, list) and value and not isinstance(value[0], int | float):
        yield from _list(value, path, at)
    elif (inner := parsed(value)) is value or is_answer(inner):
        yield Leaf(path, at, value)
    elif _is_envelope(within := list(leaves_of(inner, path, at)), path):
        yield from within
    else:
        yield Leaf(path, at, value)
        yield from (leaf._replace(aside=True) for leaf in within if leaf.path != path)


def _is_envelope(within: list[Leaf], path: str) -> bool:
    """Whether JSON in a string is a program's. What a model itself wrote is never unwrapped."""
    paths = (leaf.path.removeprefix(path) for leaf in within if not isinstance(leaf.value, dict))
    names = {steps_of(inner)[-1] for inner in paths}
    is_message = names == {""} or names & {"text", "content", "parts", "code", *ENDING_NAMES}
    has_reply = any(MARKER in text(leaf.value) for leaf in within)
    return has_reply or bool(is_message and not any(is_answer(leaf.value) for leaf in within))


def _object(value: Record, path: str, at: Place) -> Iterator[Leaf]:
    replies = (text(value[key]) for key in value if role_of(key) is Role.REPLY or key in TEXT_NAMES)
    is_bare = is_answer(value) and not any(MARKER in reply for reply in replies)
    yield Leaf(path, at, value if is_bare or not is_answer(value) else {})
    if not is_bare:
        path += "[user]." if _speaker(value) in _ASKERS else "."
        for key in (key for key in value if "logprobs" not in key):
            yield from leaves_of(value[key], path + key, at)


def _speaker(turn: object) -> str:
    kinds = [kind for kind in (dig(turn, "type"), dig(turn, "kwargs", "type")) if kind in ("ai", *_ASKERS)]
    return text(dig(turn, "role") or dig(turn, "from") or dig(turn, "speaker") or dig(kinds, 0)).lower()


def _list(items: list[Any], path: str, at: Place) -> Iterator[Leaf]:
    """A conversation, the blocks of one message, or whole replies."""
    if dig(items, 0, 0) in _ASKERS:  # turns as pairs
        items = [{"role": dig(item, 0), "content": dig(item, 1)} for item in items]
    name, speakers = steps_of(path)[-1], list(map(_speaker, items))
    keys = {column_key(key) for item in objects(items) for key in item}
    is_typed = "thought" in keys or any(_BLOCK.fullmatch(text(dig(item, "type"))) for item in items)
    if {*speakers} & {*_ASKERS} or (any(speakers) and re.match("message|conversation|turn|history", name)):
        for item in (item for item in items if _speaker(item) in _ASKERS):
            yield from leaves_of(item, path, at)
        for last in [place for place, speaker in enumerate(speakers) if speaker not in ("", *_ASKERS)][-1:]:
            is_followed = bool({*_USERS} & {*speakers[last:]})
            turn = leaves_of(items[last], f"{path}[assistant]", at)
            yield from (leaf._replace(aside=leaf.aside or is_followed) for leaf in turn)
    elif (is_typed or name in ("content", "parts")) and not keys & {"usage", *ENDING_NAMES}:
        yield from _blocks(items, path, at)
    else:
        places = [(*at, number) if items[1:] else at for number in range(len(items))]
        found = [list(leaves_of(item, f"{path}[]", place)) for item, place in zip(items, places, strict=True)]
        # A sample that was blocked or cut off may have no text at all, and is a repeat all the same.
        paths = {leaf.path for each in found for leaf in each if MARKER in text(leaf.value)}
        for place, each in zip(places, found, strict=True):
            lacking = paths - {leaf.path for leaf in each} if keys & {*ENDING_NAMES} else ()
            yield from [*each, *(Leaf(missing, place, None) for missing in lacking)]


def _blocks(blocks: list[Any], path: str, at: Place) -> Iterator[Leaf]:
    """The last leaf is the message's text."""
    spoken = ""
    for block in blocks:
        kind, inner = text(dig(block, "type")), dig(block, "text", "value") or dig(block, "text")
        if dig(block, "thought") or dig(block, "phase") == "commentary" or re.search("think|reason", kind):
            parts = (leaf for leaf in leaves_of(block) if re.search("(text|thinking|reasoning)$", leaf.path))
            yield Leaf(f"{path}.reasoning", at, "".join(text(leaf.value) for leaf in parts))
        elif kind == "refusal":
            yield Leaf(f"{path}.refusal", at, True)
        elif kind == "message" and isinstance(block.get("content"), list):
            *others, said = _blocks(block["content"], path, at)
            spoken += said.value
            yield from others
        elif words := text(block) or text(inner or dig(block, "content")):
            spoken += words
        else:
            yield from leaves_of(block, f"{path}[]", at)
    yield Leaf(path, at, spoken)


def _shared_steps(one: Leaf, other: Leaf) -> int:
    return len([*takewhile(bool, map(eq, steps_of(one.path), steps_of(other.path)))])


class Facts:
    """What a record says of one of its replies: under each name, the value that lies nearest to it."""

    def __init__(self, leaves: list[Leaf], reply: Leaf) -> None:
        self.values: Record = {}
        self.response_id, own = "", {}
        on_the_way = (leaf for leaf in leaves if leaf.at == reply.at[: len(leaf.at)])
        applying = [leaf for leaf in on_the_way if not is_blank(leaf.value)]
        for leaf in sorted(applying, key=lambda leaf: (_shared_steps(leaf, reply), -len(leaf.path))):
            parent, name = leaf.path.rpartition(".")[0], steps_of(leaf.path)[-1]
            is_models_own = leaf.aside and leaf.path.startswith(reply.path)
            if is_models_own or role_of(parent) in (Role.ASIDE, Role.GOLD):
                continue
            is_thought = role_of(leaf.path) is Role.REASONING and text(leaf.value)
            self.values["reasoning" if is_thought and name not in ("id", "type") else name] = leaf.value
            if not any(reply.at[len(leaf.at) :]):  # counts that cover a whole request go with its first reply
                own[name] = leaf.value
            if name in ("id", "response_id") and parent and reply.path.startswith(parent):
                self.response_id = text(leaf.value)
        self.tokens, self.ending = tokens(own), ending_in(self.values)
        named = first_of(self.values, "model", "model_name", "model_id", "model_version", "provider")
        self.model = text(dig(named, "label") or dig(named, "name") or dig(named, "id") or named).strip()

    def content(self, reply: str) -> Record:
        """The row's reply, state, reasoning and token counts."""
        refused = as_flag(self.values.get("refusal") or self.values.get("block_reason"))
        failed = not refused and has_failed(self.values, reply)
        content = replied(reply, self.ending, failed=failed, refused=refused)
        return content | self.tokens | {"reasoning": text(self.values.get("reasoning"))}


def first_completion(body: object) -> Record | None:
    """As `Facts.content`, for the first choice in a chat endpoint's response, if it has one."""
    if not isinstance(choice := dig(body, "choices", 0), dict):
        return None
    content = dig(choice, "message", "content") or choice.get("text")
    blocks = content if isinstance(content, list) else [text(content)]
    *_, reply = _blocks(blocks, "choice.message.content", ())
    return Facts([*leaves_of(choice, "choice"), *leaves_of(dig(body, "usage"))], reply).content(reply.value)
