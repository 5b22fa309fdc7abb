"""A record as a flat list of paths and values, in which messages have become their text."""

import re
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from scoring.core.extraction import MARKER
from scoring.core.values import Record
from scoring.predictions.endings import ENDING_NAMES, ending_in, has_failed, replied
from scoring.predictions.general.cells import is_answer, parsed
from scoring.predictions.names import TEXT_NAMES, Role, column_key, role_of, steps_of
from scoring.predictions.records import as_flag, dig, is_blank, objects, text, tokens

_USERS = ("user", "human")
_ASKERS = (*_USERS, "system", "developer", "tool", "function")
_BLOCK = re.compile(r"(output_)?text|(redacted_)?thinking|reasoning|refusal|message|tool_use")

Place = tuple[int, ...]


class Leaf(NamedTuple):
    path: str
    at: Place
    """Its places in the lists on its way that have several items."""
    value: Any
    """A scalar, a bare answer, or an object whose members follow as leaves of their own."""
    aside: bool = False
    """It lies within what may be a model's own JSON, or a worked example that a user's turn follows."""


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
    names = {
        steps_of(leaf.path.removeprefix(path))[-1] for leaf in within if not isinstance(leaf.value, dict)
    }
    is_message = names == {""} or names & {"text", "content", "parts", "code", *ENDING_NAMES}
    has_reply = any(MARKER in text(leaf.value) for leaf in within)
    return has_reply or bool(is_message and not any(is_answer(leaf.value) for leaf in within))


def _object(value: Record, path: str, at: Place) -> Iterator[Leaf]:
    replies = (
        text(member) for key, member in value.items() if role_of(key) is Role.REPLY or key in TEXT_NAMES
    )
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
            parts = (
                leaf for leaf in leaves_of(block) if leaf.path.endswith(("text", "thinking", "reasoning"))
            )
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
        applying = [
            leaf for leaf in leaves if leaf.at == reply.at[: len(leaf.at)] and not is_blank(leaf.value)
        ]
        for leaf in sorted(applying, key=lambda leaf: (_shared_steps(leaf, reply), -len(leaf.path))):
            parent, name = leaf.path.rpartition(".")[0], steps_of(leaf.path)[-1]
            if role_of(parent) in (Role.ASIDE, Role.GOLD) or (
                leaf.aside and leaf.path.startswith(reply.path)
            ):
                continue
            is_thought = role_of(leaf.path) is Role.REASONING and text(leaf.value)
            self.values["reasoning" if is_thought and name not in ("id", "type") else name] = leaf.value
            if not any(reply.at[len(leaf.at) :]):  # counts that cover a whole request go with its first reply
                own[name] = leaf.value
            if name in ("id", "response_id") and parent and reply.path.startswith(parent):
                self.response_id = text(leaf.value)
        self.tokens = tokens(own)
        names = map(self.values.get, ("model", "model_name", "model_id", "model_version", "provider"))
        named = next(filter(None, names), "")
        self.model = text(dig(named, "label") or dig(named, "name") or dig(named, "id") or named).strip()

    def content(self, reply: str) -> Record:
        """The row's reply, state, reasoning and token counts."""
        refused = as_flag(self.values.get("refusal") or self.values.get("block_reason"))
        failed = not refused and has_failed(self.values, reply)
        content = replied(reply, ending_in(self.values), failed=failed, refused=refused)
        return content | self.tokens | {"reasoning": text(self.values.get("reasoning"))}


def first_completion(body: object) -> Record | None:
    """As `Facts.content`, for the first choice in a chat endpoint's response, if it has one."""
    if not isinstance(choice := dig(body, "choices", 0), dict):
        return None
    content = dig(choice, "message", "content") or choice.get("text")
    *_, reply = _blocks(
        content if isinstance(content, list) else [text(content)], "choice.message.content", ()
    )
    return Facts([*leaves_of(choice, "choice"), *leaves_of(dig(body, "usage"))], reply).content(reply.value)
