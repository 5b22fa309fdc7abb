"""Ropes: chains of masses from an anchor to a load, and what cutting does to them."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from scoring.cutrope.engine.geometry import Point, minus, over, plus, round_half_up
from scoring.cutrope.engine.masses import Mass
from scoring.cutrope.engine.units import run_down

if TYPE_CHECKING:
    from scoring.cutrope.engine.pieces import Piece
    from scoring.cutrope.engine.world import World

SEGMENT = 78.75
ROUNDS = 25
LIGHTNESS = 50
SEVERED_LIGHTNESS = 1 / 0.00001
LINGER = 2.0
"""Seconds for which a cut rope stays in the world."""
PARTS_AT = 1.95
"""A cut rope holds until its timer falls below this, which takes three frames."""


class Rope:
    """Each mass owns the link to the one before it. At rest, the rope is one segment longer than `length`."""

    def __init__(self, start: Point, load: Piece, length: float) -> None:
        self.anchor = Mass(load.space, start, LIGHTNESS)
        self.anchor.pin(start)
        self.masses: tuple[Mass, ...] = (self.anchor, load)
        self.cut_link: int | None = None
        self.timer = 0.0
        self._must_part = False

        stride = over(minus(load.at, start), round_half_up(max(length, 0) / SEGMENT + 2))
        last_link = SEGMENT
        while length > 0:
            self.add_mass(plus(self.masses[-2].at, stride))
            if length < SEGMENT:
                last_link = (length + SEGMENT) - SEGMENT
            length -= SEGMENT
        load.add_link(self.masses[-2], last_link)

    @property
    def load(self) -> Mass:
        return self.masses[-1]

    @property
    def is_cut(self) -> bool:
        return self.cut_link is not None

    @property
    def rest_length(self) -> float:
        return sum(link.length for upper, lower in pairwise(self.masses) if (link := lower.link_to(upper)))

    def add_mass(self, at: Point) -> Mass:
        """Add a mass just before the load, whose own link is left to the caller."""
        mass = Mass(self.load.space, at, LIGHTNESS)
        mass.add_link(self.masses[-2], SEGMENT)
        self.masses = (*self.masses[:-1], mass, self.load)
        return mass

    def cut(self, link: int, linger: float = LINGER) -> None:
        self.cut_link, self.timer, self._must_part = link, linger, True

    def cut_at_load(self) -> None:
        self.cut(len(self.masses) - 2)

    def swing(self) -> None:
        space = self.anchor.space
        if self.cut_link is not None:
            self.timer = run_down(self.timer, space.step)
            if self._must_part and self.timer < PARTS_AT:
                self._part(self.cut_link)
        space.swing(self.masses, ROUNDS)

    def _part(self, index: int) -> None:
        """The lower piece stays on the load for good, and drags on it very slightly."""
        self._must_part = False
        if index >= len(self.masses):  # a wheel has wound the cut in
            return
        upper = self.masses[index]
        if upper is self.load:
            upper.drop_links(*upper.links)
        elif link := (lower := self.masses[index + 1]).link_to(upper):
            lower.drop_links(link)
            stub = Mass(upper.space, lower.at, LIGHTNESS)
            stub.last = lower.last
            stub.add_link(upper, SEGMENT)
            self.masses = (*self.masses[: index + 1], stub, *self.masses[index + 1 :])
        for mass in self.masses[:-1]:
            mass.set_lightness(SEVERED_LIGHTNESS)


def cut_loose(world: World, *loads: Piece) -> int:
    """Cut every whole rope on these pieces, next to the piece. Gives how many there were."""
    ropes = [rope for rope in world.ropes if rope.load in loads and not rope.is_cut]
    for rope in ropes:
        rope.cut_at_load()
    return len(ropes)


def release(world: World, piece: Piece) -> None:
    """Free the candy or a half. As in the game, the candy frees the right half too, and a half the candy."""
    also = world.right if piece is world.candy else world.candy
    world.attachments -= cut_loose(world, piece, also)
