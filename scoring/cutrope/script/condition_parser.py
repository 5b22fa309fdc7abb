"""Reading a condition: brackets, `or`, `and`, and the single tests."""

import re
from collections.abc import Callable

from scoring.core.values import quoted
from scoring.cutrope.script import subjects
from scoring.cutrope.script.conditions import Beyond, Combined, Condition, Fact, Near, Still
from scoring.cutrope.script.subjects import Subject
from scoring.cutrope.script.words import BadLineError, above_zero, form, object_number, single_spaced, trimmed

DEEPEST_BRACKETS = 100
STILL_SPEED = 5

_BRACKET = re.compile("[()]")


def read_condition(text: str) -> Condition:
    depth = 0
    for bracket in _BRACKET.findall(text):
        depth += 1 if bracket == "(" else -1
        if depth > DEEPEST_BRACKETS:
            raise BadLineError(f"brackets are nested more than {DEEPEST_BRACKETS} deep")
        if depth < 0:
            break
    if depth:
        raise BadLineError("the brackets do not balance")
    return _read_balanced(text)


def _read_balanced(text: str) -> Condition:
    text = trimmed(text)
    while _is_enclosed(text):
        text = trimmed(text[1:-1])
    for word, combine in ((" or ", any), (" and ", all)):
        if len(parts := _split_outside_brackets(text, word)) > 1:
            return Combined(combine, tuple(map(_read_balanced, parts)))
    return _read_test(single_spaced(text))


def _is_enclosed(text: str) -> bool:
    if not text.startswith("("):
        return False
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end() == len(text)
    return False


def _split_outside_brackets(text: str, word: str) -> list[str]:
    parts: list[list[str]] = []
    depth = 0
    for piece in text.split(word):
        if depth == 0:
            parts.append([])
        parts[-1].append(piece)
        depth += piece.count("(") - piece.count(")")
    return [word.join(pieces) for pieces in parts]


def _read_test(text: str) -> Condition:
    for pattern, build in _TESTS:
        if found := pattern.fullmatch(text):
            return build(*found.groups())
    raise BadLineError(f"{quoted(text)} is not a condition")


def _beyond(subject: Subject, axis: str, sign: str, limit: str) -> Beyond:
    return Beyond(subject, axis="xy".index(axis.lower()), above=sign == ">", limit=float(limit))


def _near(subject: Subject, x: str, y: str, radius: str, entries: str | None, seconds: str | None) -> Near:
    return Near(
        subject,
        (float(x), float(y)),
        float(radius),
        entries=above_zero(entries, "times") if entries else 1,
        seconds=above_zero(seconds, "for") if seconds else 0,
    )


def _still(prefix: str | None, seconds: str, speed: str | None) -> Still:
    return Still(subjects.piece_position(prefix), above_zero(seconds, "for"), float(speed or STILL_SPEED))


def _in_bubble(prefix: str | None) -> Fact:
    if prefix:
        half_of = subjects.piece_named(prefix)
        return Fact(lambda controls: half_of(controls.world).bubble is not None)
    return Fact(lambda controls: any(piece.bubble for piece in controls.world.slots))


def _rope_cut(digits: str) -> Fact:
    number = object_number(digits)
    return Fact(lambda controls: number in controls.ropes_cut)


def _lantern_has_candy(digits: str) -> Fact:
    number = object_number(digits)
    return Fact(lambda controls: controls.world.lanterns.taken and number < len(controls.world.lanterns.all))


_CANDY = "(?:(left|right)_)?candy_"
_CIRCLE = "{NUMBER}{COMMA}{NUMBER}{COMMA}{POSITIVE}(?: times {WHOLE}| for {POSITIVE})?"

_TESTS: list[tuple[re.Pattern[str], Callable[..., Condition]]] = [
    (
        form(_CANDY + "([xy]){SIGN}{NUMBER}"),
        lambda prefix, *test: _beyond(subjects.piece_position(prefix), *test),
    ),
    (
        form(_CANDY + "velocity_(y){SIGN}{NUMBER}"),
        lambda prefix, *test: _beyond(subjects.piece_velocity(prefix), *test),
    ),
    (form(_CANDY + "near " + _CIRCLE), lambda prefix, *test: _near(subjects.piece_position(prefix), *test)),
    (form(_CANDY + "still[ _]for {POSITIVE}(?: speed {POSITIVE})?"), _still),
    (form(_CANDY + "in_bubble"), _in_bubble),
    (
        form("grab_([xy]) {WHOLE}{SIGN}{NUMBER}"),
        lambda axis, number, *test: _beyond(subjects.grab_position(number), axis, *test),
    ),
    (
        form("grab_near {WHOLE}{COMMA}" + _CIRCLE),
        lambda number, *test: _near(subjects.grab_position(number), *test),
    ),
    (
        form("obj_([xy]) ([a-z_]+) {WHOLE}{SIGN}{NUMBER}", re.IGNORECASE),
        lambda axis, kind, number, *test: _beyond(subjects.object_position(kind, number), axis, *test),
    ),
    (
        form("obj_near ([a-z_]+) {WHOLE}{COMMA}" + _CIRCLE, re.IGNORECASE),
        lambda kind, number, *test: _near(subjects.object_position(kind, number), *test),
    ),
    (form("rope_cut {WHOLE}"), _rope_cut),
    (form("no_rope"), lambda: Fact(lambda controls: controls.world.attachments == 0)),
    (form("candy_in_lantern"), lambda: Fact(lambda controls: controls.world.lanterns.taken)),
    (form("lantern_has_candy {WHOLE}"), _lantern_has_candy),
    (form("mouse_has_candy"), lambda: Fact(lambda controls: controls.world.mouse.load is not None)),
]
