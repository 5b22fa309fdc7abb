"""The objects of a home, as boxes with states. All three household platforms use THOR's words for them."""

from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from scoring.spatialworld.world.plan import Bounds, Point

Vector: TypeAlias = tuple[float, float, float]

# Each state that an action can change, and the affordance that allows it.
AFFORDANCES = {
    "isPickedUp": "pickupable",
    "isOpen": "openable",
    "isToggled": "toggleable",
    "isSliced": "sliceable",
    "isBroken": "breakable",
    "isCooked": "cookable",
    "isDirty": "dirtyable",
    "isFilledWithLiquid": "canFillWithLiquid",
    "isUsedUp": "canBeUsedUp",
}


class Box(Struct, frozen=True, array_like=True):
    """Aligned with the axes."""

    centre: Vector
    size: Vector

    @property
    def low(self) -> Vector:
        return shifted(self.centre, self.size, -0.5)

    @property
    def high(self) -> Vector:
        return shifted(self.centre, self.size, 0.5)

    @property
    def footprint(self) -> Bounds:
        (x, _, z), (width, _, depth) = self.centre, self.size
        return Bounds(x - width / 2, z - depth / 2, x + width / 2, z + depth / 2)

    def points(self) -> list[Vector]:
        """Each axis at its low end, middle and high end."""
        xs, ys, zs = zip(self.centre, self.low, self.high, strict=True)
        return [(x, y, z) for x in xs for y in ys for z in zs]


class Thing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    type: str
    box: Box
    position: Vector
    """Its pivot, which need not be the centre of its box."""
    yaw: float = 0.0
    can: frozenset[str] = frozenset()
    """The values of `AFFORDANCES`, and "receptacle"."""
    states: frozenset[str] = frozenset()
    """The keys of `AFFORDANCES` that are true."""
    liquid: str | None = None
    parents: tuple[str, ...] = ()
    """The ids of all that it lies on or in."""
    controls: tuple[str, ...] = ()
    """The ids of what its switch also works."""
    gone: bool = False
    """Sliced or shattered: still listed, but never seen."""

    @property
    def is_shut(self) -> bool:
        return "openable" in self.can and "isOpen" not in self.states

    def with_state(self, state: str, value: bool) -> Self:
        return replace(self, states=self.states | {state} if value else self.states - {state})

    def moved(self, offset: Vector) -> Self:
        box = Box(shifted(self.box.centre, offset), self.box.size)
        return replace(self, box=box, position=shifted(self.position, offset))


def shifted(vector: Vector, offset: Vector, times: float = 1.0) -> Vector:
    return vector[0] + times * offset[0], vector[1] + times * offset[1], vector[2] + times * offset[2]


def in_plan(vector: Vector) -> Point:
    return vector[0], vector[2]


def at_height(point: Point, height: float) -> Vector:
    return point[0], height, point[1]
