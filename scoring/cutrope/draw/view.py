"""The part of the world that a picture shows, with its grid of world coordinates."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from scoring.core.clips import STILL_WIDTH
from scoring.cutrope.engine.units import VIEW_HEIGHT, VIEW_WIDTH
from scoring.cutrope.engine.world import World
from scoring.drawing import Drawing, Group, Line, Rect, Shape, Text

GRID = 100
SIDE_MARGIN = 120
END_MARGIN = 50
ZOOM = 2 / 3


@dataclass(frozen=True, slots=True)
class View:
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, world: World) -> Self:
        width = world.width + 2 * SIDE_MARGIN
        return cls((VIEW_WIDTH - width) / 2, -END_MARGIN, width, world.height + 2 * END_MARGIN)

    def backdrop(self) -> list[Shape]:
        return self._backdrop(lettering=22)

    def _backdrop(self, lettering: int) -> list[Shape]:
        level = Rect(
            self.left + SIDE_MARGIN,
            0,
            self.width - 2 * SIDE_MARGIN,
            self.height - 2 * END_MARGIN,
            18,
            fill="tile",
            fill_opacity=0.6,
        )
        return [level, *self._grid(lettering)]

    def drawing(self, shapes: Sequence[Shape], description: str) -> Drawing:
        world = Group([*self.backdrop(), *shapes], at=(-self.left * ZOOM, -self.top * ZOOM), scale=ZOOM)
        return Drawing(round(self.width * ZOOM), round(self.height * ZOOM), [world], description)

    def on_screen(self, shapes: Sequence[Shape], description: str) -> Drawing:
        """In the middle of a picture that has the shape of the game's screen and the width of a still."""
        height = STILL_WIDTH * VIEW_HEIGHT // VIEW_WIDTH
        zoom = min(STILL_WIDTH / self.width, height / self.height)
        at = (STILL_WIDTH - VIEW_WIDTH * zoom) / 2, -self.top * zoom
        world = Group([*self._backdrop(lettering=32), *shapes], at=at, scale=zoom)
        return Drawing(STILL_WIDTH, height, [world], description)

    def _grid(self, lettering: int) -> Iterator[Shape]:
        left, top = self.left + 3 * lettering + 4, self.top + 36
        right, bottom = self.left + self.width, self.top + self.height
        for x in range(math.ceil(left / GRID) * GRID, int(right) - 25, GRID):
            yield Line([(x, top), (x, bottom)], stroke="grid", stroke_width=1.5)
            yield Text((x, top - 16), str(x), size=lettering, fill="muted")
        for y in range(0, int(bottom) - 10, GRID):
            yield Line([(left, y), (right, y)], stroke="grid", stroke_width=1.5)
            yield Text((left - 8, y), str(y), size=lettering, fill="muted", anchor="end")
