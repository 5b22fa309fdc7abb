"""The parts that shapes are made of, in fractions of an object's box: x across, y up, z towards its front."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from scoring.spatialworld.view.mesh import Finish
from scoring.spatialworld.world.things import Vector

Span: TypeAlias = tuple[float, float]
Profile: TypeAlias = tuple[tuple[float, float], ...]
"""Widths and heights, from the bottom up and, for a vessel, down again inside."""

WHITE, CREAM, STEEL, GREY, DARK, BLACK = "#f7f7f4", "#ece2cc", "#c3c9cf", "#8b929b", "#484e57", "#23272e"
OAK, PINE, WALNUT, CARD, CLAY = "#c0905c", "#dcb987", "#86593a", "#c9a06a", "#c46f45"
RED, ORANGE, YELLOW, GREEN, LEAF = "#d6453d", "#ee9140", "#f0c93f", "#7dbb54", "#3f8f4f"
TEAL, BLUE, NAVY, PLUM, PINK = "#3fa3a0", "#4c86cf", "#3b5283", "#84508f", "#ee9fb4"
GLASS, WATER, LIGHT, SCREEN, BRASS = "#c4e2ea", "#5cb4ee", "#fff1a8", "#8fd6ff", "#d2ab4f"

WHOLE: Span = (0.0, 1.0)
CYLINDER: Profile = ((0, 0), (1, 0), (1, 1), (0, 1))
BALL: Profile = (
    *((0, 0), (0.43, 0.05), (0.78, 0.19), (0.97, 0.39)),
    *((0.97, 0.61), (0.78, 0.81), (0.43, 0.95), (0, 1)),
)
CUSHION: Profile = ((0, 0), (0.85, 0.05), (1, 0.35), (1, 0.65), (0.85, 0.93), (0, 1))


class Part(NamedTuple):
    colour: str
    x: Span = WHOLE
    y: Span = WHOLE
    z: Span = WHOLE
    profile: Profile | None = None
    """None makes a box."""
    axis: str = "y"
    finish: Finish = Finish.MATT


@dataclass(frozen=True, slots=True)
class Fit:
    """What a shape has to suit."""

    size: Vector
    states: frozenset[str] = frozenset()
    loads: tuple[float, ...] = ()
    """The heights, as fractions, at which other objects rest on or in it."""
    base: float = 0.0
    """Metres from the floor to its underside."""

    def x(self, metres: float) -> float:
        return metres / self.size[0]

    def y(self, metres: float) -> float:
        return metres / self.size[1]

    def z(self, metres: float) -> float:
        return metres / self.size[2]

    @property
    def top(self) -> float:
        """1, or a little less where loads are sunk into the box."""
        return min([1.0, *(load for load in self.loads if load > 1 - self.y(0.025))])

    def deck(self, usual: float, lowest: float = 0.25) -> float:
        """The height of a seat or a top: just under what rests there, which may be far below the box's."""
        return min((load for load in self.loads if lowest < load < 0.97), default=min(usual, self.top))


class Front(Enum):
    """How to tell which side of a box is the front, where the scene does not say."""

    ANY = auto()
    ROOM = auto()
    """The side with the most floor before it."""
    BROAD = auto()
    """Of the two long sides, the one with the most floor before it."""
    END = auto()
    """Likewise, of the two short sides."""


Parts: TypeAlias = Iterable[Part]
Builder: TypeAlias = Callable[[Fit], Parts]


class Shape(NamedTuple):
    parts: Builder | Sequence[Part]
    front: Front = Front.ANY


def middle(share: float) -> Span:
    return 0.5 - share / 2, 0.5 + share / 2


def ends(share: float, inset: float = 0.0) -> tuple[Span, Span]:
    share = min(share, 0.3)
    return (inset, inset + share), (1 - inset - share, 1 - inset)


def turned(colour: str, profile: Profile = CYLINDER, width: float = 1.0, y: Span = WHOLE) -> Part:
    """A round part that stands in the middle."""
    return Part(colour, middle(width), y, middle(width), profile)


def lit(part: Part, fit: Fit, colour: str = LIGHT) -> Part:
    return part._replace(colour=colour, finish=Finish.GLOWING) if "on" in fit.states else part


def legs(fit: Fit, colour: str, top: float, thickness: float = 0.05) -> Parts:
    for x in ends(fit.x(thickness), 0.04):
        for z in ends(fit.z(thickness), 0.04):
            yield Part(colour, x, (0, top), z)


def tray(
    fit: Fit, colour: str, wall: float, y: Span = WHOLE, bottom: str | None = None, inset: float = 0.0
) -> Parts:
    """A box with no top."""
    yield from (Part(colour, x, y, middle(1 - 2 * inset)) for x in ends(fit.x(wall), inset))
    yield from (Part(colour, middle(1 - 2 * inset), y, z) for z in ends(fit.z(wall), inset))
    yield Part(bottom or colour, middle(0.95), (y[0], y[0] + fit.y(0.004)), middle(0.95))


def border(fit: Fit, colour: str, width: float, z: Span = WHOLE) -> Parts:
    """An upright frame."""
    yield from (Part(colour, x, WHOLE, z) for x in ends(fit.x(width)))
    yield from (Part(colour, WHOLE, y, z) for y in ends(fit.y(width)))
