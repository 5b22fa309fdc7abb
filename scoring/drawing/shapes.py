"""The shapes. Units are pixels, y runs down, and a colour is a palette name or "#rrggbb"."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Painted:
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 1
    fill_opacity: float = 1
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Polygon(Painted):
    points: Sequence[Point]


@dataclass(frozen=True, slots=True)
class Line(Painted):
    """An open path with round ends and joins."""

    points: Sequence[Point]


@dataclass(frozen=True, slots=True)
class Rect(Painted):
    x: float
    y: float
    width: float
    height: float
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Circle(Painted):
    centre: Point
    radius: float


@dataclass(frozen=True, slots=True)
class Text:
    """One line, centred vertically on `at`. Keep to ASCII, ° and ×: the PNG font has little else."""

    at: Point
    text: str
    _: KW_ONLY
    size: float = 14
    fill: str = "ink"
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """Shapes that are scaled, turned clockwise, mirrored top to bottom and moved to `at`, in that order."""

    shapes: Sequence["Shape"]
    _: KW_ONLY
    at: Point = (0, 0)
    scale: float = 1
    turn: float = 0
    mirrored: bool = False


Shape: TypeAlias = Polygon | Line | Rect | Circle | Text | Group


@dataclass(frozen=True, slots=True)
class Drawing:
    """Shapes on paper, first to last. `description` is read out to those who cannot see it."""

    width: float
    height: float
    shapes: Sequence[Shape]
    description: str
