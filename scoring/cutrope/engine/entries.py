"""The objects of a level file, whose attributes are loosely typed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

from scoring.core.values import Record, as_integer, as_number, quoted
from scoring.cutrope.engine.geometry import Point
from scoring.cutrope.engine.units import LEVEL_SCALE

LARGEST_NUMBER = 1e9
LONGEST_LENGTH = 10_000
"""Far beyond any real level. It bounds the masses of a rope."""


class Kind(IntEnum):
    MAP = 0
    RULES = 1
    TARGET = 2
    STAR = 3
    LEFT_HALF = 50
    RIGHT_HALF = 51
    CANDY = 52
    GRAVITY_SWITCH = 53
    BUBBLE = 54
    PUMP = 55
    HAT = 56
    SPIKES = 57
    BOUNCER = 81
    GRAB = 100
    DISC = 120
    GHOST = 130
    STEAM_PIPE = 131
    LANTERN = 132
    MOUSE_HOLE = 133
    BULB = 134
    CONVEYOR = 135


KINDS = {
    **{kind.value: kind for kind in Kind},
    **dict.fromkeys((58, 59, 60), Kind.SPIKES),
    82: Kind.BOUNCER,
    121: Kind.TARGET,
    122: Kind.CANDY,
}
INERT_KINDS = frozenset({*range(4, 19), 61, 80, 101, 102, 103, 300})
"""Tutorials, decorations and hazards that a scoring run does not load."""


class UnplayableError(ValueError):
    """The level cannot be simulated. The message is a clause that says why."""


@dataclass(frozen=True, slots=True)
class Entry:
    kind: Kind
    attributes: Record
    margin: float = 0
    """The world's x at the level's left edge."""

    @property
    def at(self) -> Point:
        return self.length("x") + self.margin, self.length("y")

    def number(self, name: str, default: float | None = None) -> float:
        value = self.attributes.get(name)
        if value is None and default is not None:
            return default
        number = read_number(value)
        if number is None:
            raise self.refusal(f"has no {name}" if value is None else f"has {quoted(value)} as its {name}")
        return number

    def length(self, name: str, default: float | None = None) -> float:
        if abs(length := self.number(name, default)) > LONGEST_LENGTH:
            raise self.refusal(f"has a {name} beyond {LONGEST_LENGTH:,}")
        return length * LEVEL_SCALE

    def flag(self, name: str) -> bool:
        return bool(self.attributes.get(name))

    def refusal(self, fault: str) -> UnplayableError:
        return UnplayableError(f"its {self.kind.name.lower().replace('_', ' ')} entry {fault}")


def read_number(value: object) -> float | None:
    if isinstance(value, str):
        with suppress(ValueError):
            value = float(value)
    number = as_number(value)
    return number if number is not None and abs(number) <= LARGEST_NUMBER else None


def objects_of(layout: Record) -> Iterator[tuple[int | None, Record]]:
    """The kind's number and the attributes of each object, over all layers in file order."""
    for layer in layout.values():
        if isinstance(layer, list):
            yield from ((as_integer(item.get("name")), item) for item in layer if isinstance(item, dict))
