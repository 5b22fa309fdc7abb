"""Spikes, which break the candy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.core.values import as_number
from scoring.cutrope.engine import bubbles, outcome, ropes
from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import bar_hits
from scoring.cutrope.engine.paths import Prop, read_path

if TYPE_CHECKING:
    from scoring.cutrope.engine.world import World

WIDTHS: dict[float, float] = {1: 159, 2: 249.75, 3: 339.75, 4: 424.5}
EDGES = (-5, 5)
TOUCH = 11.25
FAILS_AFTER = 0.3


@dataclass(eq=False, kw_only=True)
class Spikes(Prop):
    width: float


def add_spikes(world: World, entry: Entry) -> None:
    """Spikes that a button turns are not loaded in a scoring run."""
    if (as_number(entry.attributes.get("toggled")) or 0) <= 0:
        width = WIDTHS.get(entry.number("size", 1), WIDTHS[1])
        world.spikes.append(Spikes(entry.at, entry.number("angle", 0), read_path(entry), width=width))


def update_spikes(world: World) -> bool:
    """Gives whether a piece broke."""
    for spikes in world.spikes:
        if spikes.path:
            spikes.follow(spikes.path)
        for piece in () if world.lanterns.taken else world.pieces:
            if bar_hits(spikes.at, spikes.angle, spikes.width, EDGES, piece.at, TOUCH):
                bubbles.pop(world, piece)
                world.pieces.remove(piece)
                ropes.release(world, piece)
                world.after(FAILS_AFTER, lambda: outcome.fail(world, outcome.Mishap.SPIKES))
                return True
    return False
