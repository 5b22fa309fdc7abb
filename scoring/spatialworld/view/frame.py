"""What a player or a model is shown after a step."""

from dataclasses import dataclass
from typing import NamedTuple


class Rectangle(NamedTuple):
    """In pixels from the top left corner. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def overlaps(self, other: "Rectangle") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


@dataclass(frozen=True, slots=True)
class Region:
    """Where to click for an object in reach."""

    id: str
    text: str
    box: Rectangle
    """Round what is seen of the object. It is the label's box when only an empty corner is in view."""
    label: Rectangle | None
    """None if its name is not written on the picture."""


@dataclass(frozen=True, slots=True)
class Frame:
    picture: bytes
    content_type: str
    width: int
    height: int
    regions: tuple[Region, ...] = ()
    """Largest box first, so that a page that stacks them in order leaves the small ones on top."""
