"""The loose bodies: the candy, its halves and light bulbs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scoring.cutrope.engine.geometry import Box, Point, placed
from scoring.cutrope.engine.masses import Mass, Space

if TYPE_CHECKING:
    from scoring.cutrope.engine.bubbles import Bubble

CANDY_BOX: Box = (-41, -39.25, 43, 38.75)
HALF_BOX: Box = (-31.25, -25, 34.75, 32)
BULB_BOX: Box = (-42, -39, 42, 39)
WORLD_MARGIN = 300
"""How far above or below the world a piece may go. There is no limit sideways."""


class Piece(Mass):
    """Its `spot` and `box` are copies of its position, taken once a frame."""

    def __init__(self, space: Space, at: Point, outline: Box) -> None:
        super().__init__(space, at, lightness=1)
        self.outline = outline
        self.bubble: Bubble | None = None
        self.in_hat = False
        self.mark_spot()

    def mark_spot(self) -> None:
        self.spot = self.at
        self.box = placed(self.outline, self.spot)

    def is_outside(self, world_height: float) -> bool:
        y = self.at[1]
        return y > world_height + WORLD_MARGIN or y < -WORLD_MARGIN
