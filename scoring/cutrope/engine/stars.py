"""Stars."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import Box, overlap, placed
from scoring.cutrope.engine.paths import Prop, read_path

if TYPE_CHECKING:
    from scoring.cutrope.engine.world import World

MOST_STARS = 3
STAR_BOX: Box = (-35.25, -34.875, 26.25, 26.625)


@dataclass(eq=False, kw_only=True)
class Star(Prop):
    box: Box
    """It stays at the star's place in the file even if the star moves, as in the reference's scoring."""
    lit: bool = True
    collected: bool = False


def add_star(world: World, entry: Entry) -> None:
    star = Star(entry.at, path=read_path(entry), box=placed(STAR_BOX, entry.at))
    if star.path:
        star.follow(star.path, 0)
    world.stars.append(star)


def collect_stars(world: World) -> None:
    """At most one a frame, and the stars after it do not move in that frame."""
    for star in world.stars:
        if star.collected:
            continue
        if star.path:
            star.follow(star.path)
        for piece in world.pieces:
            box = piece.box  # most are at another height, which is quicker to see than to call `overlap`
            if box[1] <= star.box[3] and star.box[1] <= box[3] and overlap(box, star.box) and star.lit:
                star.collected = True
                world.take_off_belts(star)
                return
