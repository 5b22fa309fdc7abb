"""What the platforms' action languages share: calls, their arguments and the tags of a reply."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Self, TypeVar

from scoring.core.values import listed, quoted

T = TypeVar("T")

OPENING_TAG, CLOSING_TAG = "<ACTION>", "</ACTION>"
SIZE_WORDS = ("small", "medium", "large")
DIRECTIONS = {
    **{name: name for name in ("forward", "backward", "left", "right", "up", "down")},
    "front": "forward",
    "ahead": "forward",
    "back": "backward",
}


@dataclass(frozen=True, slots=True)
class Action:
    """An action under its platform's own name, with the size that the platform would apply."""

    name: str
    objects: tuple[str, ...] = ()
    _: KW_ONLY
    metres: float | None = None
    degrees: float | None = None
    liquid: str | None = None
    message: str | None = None


DONE, FAIL = Action("DONE"), Action("FAIL")
ENDINGS = {"done": DONE, "fail": FAIL}


class ActionError(ValueError):
    """An action does not parse. The message is a clause that says why."""


@dataclass(frozen=True, slots=True)
class Call:
    """A unified action. Surplus arguments are ignored."""

    name: str
    arguments: list[str]

    @classmethod
    def read(cls, text: str) -> Self:
        name, inside = _name_and_inside(text.strip())
        return cls(name.strip(), _split_arguments(inside))

    def optional(self, index: int, default: str = "") -> str:
        return self.arguments[index] if index < len(self.arguments) else default

    def required(self, index: int, what: str) -> str:
        if argument := self.optional(index):
            return argument
        raise ActionError(f"{self.name} lacks its {what}")

    def choice(self, index: int, what: str, options: Mapping[str, T]) -> T:
        word = self.required(index, what)
        if word.lower() not in options:
            raise ActionError(f"the {what} must be {listed(options, 'or')}, not {quoted(word)}")
        return options[word.lower()]

    def direction(self, options: Mapping[str, T]) -> T:
        spellings = {word: options[meant] for word, meant in DIRECTIONS.items() if meant in options}
        return self.choice(0, "direction", spellings)

    @property
    def size(self) -> str:
        return self.optional(1).lower()

    @property
    def stays_put(self) -> bool:
        """Whether a Move is by exactly "0", which is how an agent waits."""
        return self.size == "0" and self.arguments[0].lower() in DIRECTIONS


@dataclass(frozen=True, slots=True)
class Dialect:
    """How one body reads actions."""

    unified: Mapping[str, Callable[[Call], Action]]
    """A reader for each unified action, by its name in lower case."""
    native: Callable[[str, str], Action]
    """Reads any other name, and the text between its brackets."""

    def read(self, item: object) -> Action:
        """An item of an answer's list, as the harness reads it. May raise `ActionError`."""
        return self.parse(action_text(item))

    def parse_reply(self, reply: str) -> Action:
        return self.parse(_between_tags(reply))

    def parse(self, text: str) -> Action:
        text = text.strip()
        if not text:
            raise ActionError("it is blank")
        if ending := ENDINGS.get(text.lower()):
            return ending
        name, inside = _name_and_inside(text)
        verb = name.strip()
        if reader := _EVERYWHERE.get(verb.lower()) or self.unified.get(verb.lower()):
            return reader(Call(verb, _split_arguments(inside)))
        return self.native(name, inside.strip())


_EVERYWHERE: dict[str, Callable[[Call], Action]] = {
    "endtask": lambda call: call.choice(0, "status", ENDINGS),
    "communicate": lambda call: Action("Communicate", message=call.required(0, "message")),
}


def action_text(item: object) -> str:
    """The action in an item of an answer's list, which may be a whole reply. May raise `ActionError`."""
    if not isinstance(item, str):
        raise ActionError("an action must be text")
    return _between_tags(item) if OPENING_TAG in item else item


def _between_tags(reply: str) -> str:
    start, end = reply.find(OPENING_TAG), reply.find(CLOSING_TAG)
    if not 0 <= start < end:
        raise ActionError(f"the reply has no {OPENING_TAG} followed by {CLOSING_TAG}")
    return reply[start + len(OPENING_TAG) : end]


def _name_and_inside(text: str) -> list[str]:
    return text[:-1].split("(", 1) if "(" in text and text.endswith(")") else [text, ""]


def read_number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def unknown_action(name: str) -> ActionError:
    return ActionError(f"this platform has no action called {quoted(name)}")


def _split_arguments(text: str) -> list[str]:
    pieces = (piece.strip() for piece in _split_at_bare_commas(text))
    return [argument for argument in map(_unquote, pieces) if argument]


def _split_at_bare_commas(text: str) -> Iterator[str]:
    start, depth, quote = 0, 0, ""
    for index, character in enumerate(text):
        if quote:
            quote = "" if character == quote else quote
        elif character in "\"'":
            quote = character
        elif character in "([{":
            depth += 1
        elif character in ")]}":
            depth = max(depth - 1, 0)
        elif character == "," and not depth:
            yield text[start:index]
            start = index + 1
    yield text[start:]


def _unquote(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
