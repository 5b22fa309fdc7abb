"""The loose bodies: the candy, its halves and light bulbs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scoring.cutrope.engine.columns import X, Y
from scoring.cutrope.engine.geometry import Box, Point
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
        # Spelt out, like other small steps that run in every frame: calls are most of the cost of a run.
        left, top, right, bottom = self.outline
        self.spot = x, y = self.cells[X], self.cells[Y]
        self.box = x + left, y + top, x + right, y + bottom

    def is_outside(self, world_height: float) -> bool:
        y = self.cells[Y]
        return y > world_height + WORLD_MARGIN or y < -WORLD_MARGIN
