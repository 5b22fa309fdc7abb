"""Fresh shapes that their silhouettes settle, and a builder that reads one view."""

from random import Random

from scoring.core.values import Record
from scoring.games.block3d.level import Block3dLevel, build
from scoring.games.block3d.shapes import SIDE, Cell, is_unique

MAX_CELLS = 12
_SIDES = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))


def shape(random: Random, difficulty: float) -> list[list[int]] | None:
    """Grows from a floor cell, by face neighbours that keep it the only shape with its silhouettes."""
    cells: set[Cell] = {(random.randint(1, 4), random.randint(1, 4), 0)}
    while len(cells) < 1 + round((MAX_CELLS - 1) * difficulty):
        around = sorted({(x + dx, y + dy, z + dz) for x, y, z in cells for dx, dy, dz in _SIDES} - cells)
        random.shuffle(around)
        fit = (cell for cell in around if min(cell) >= 0 and max(cell) < SIDE and is_unique(cells | {cell}))
        if (grown := next(fit, None)) is None:
            return None
        cells.add(grown)
    return sorted(map(list, cells))


def build_flat(level: Block3dLevel, _random: Random) -> Record:
    return {"actions": build(level.first_state.cursor, sorted({(x, y, 0) for x, y, _ in level.target}))}
