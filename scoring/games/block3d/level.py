"""The rules of Block3D."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scoring.core.level import Finding
from scoring.core.values import Record, counted, quoted, required_integer
from scoring.drawing import Drawing
from scoring.games.block3d import draw, shapes
from scoring.games.block3d.shapes import MAX_CELLS, SIDE, Cell
from scoring.games.level import GameLevel, brief

PLACE = "place_block"
AXES = (("move_left", "move_right"), ("move_up", "move_down"), ("move_backward", "move_forward"))
_MOVES = {
    name: (axis, by) for axis, names in enumerate(AXES) for by, name in zip((-1, 1), names, strict=True)
}


class Site(NamedTuple):
    cursor: Cell
    blocks: frozenset[Cell]


class Block3dLevel(GameLevel[Site]):
    task = "block3d"
    cap = 60
    actions = (*_MOVES, PLACE)
    first_state = Site((2, 2, 0), frozenset())
    briefing = brief(
        goal=(
            "Build the shape that three silhouettes show, in an empty grid of 6 × 6 × 6 cells, "
            "with no block too many."
        ),
        picture=(
            "On the left are the target's silhouettes in grey, each on a panel of 6 × 6 squares. "
            "They never change.",
            "TOP has y from 5 on the left to 0 on the right, and x from 0 at the top to 5 at the bottom.",
            "FRONT looks along x, with y from 5 to 0. SIDE looks along y, with x from 0 to 5. "
            "In both, z is 0 at the bottom.",
            "On the right is the grid, with x red, y green and z blue, upwards. Your blocks are blue.",
            "The cursor is a wire cube, and its (x, y, z) is printed below.",
        ),
        actions=(
            "move_left, move_right: the cursor's x goes down or up by 1.",
            "move_up, move_down: its y goes down or up by 1. These do not change its height.",
            "move_backward, move_forward: its height z goes down or up by 1.",
            "place_block: fill the cursor's cell, or empty it if it is filled.",
        ),
        hints=(
            "A cell can be in the target only if all three silhouettes show it. "
            "The cursor passes through blocks, and blocks do not fall."
        ),
        example='{"action": "place_block"}',
    )

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.target = frozenset(map(_read_cell, record[self.task]))
        if not 1 <= len(self.target) <= MAX_CELLS:
            raise ValueError(f"the target should have 1 to {MAX_CELLS} cells, not {len(self.target)}")
        low = (len(self.target) - 1) // 4 * 4 + 1  # the exact count would tell look-alikes apart
        self.size = f"{low} to {low + 3} blocks"

    def fallback(self, state: Site, *, readable: bool) -> str:
        return "move_right" if readable else PLACE

    def after(self, state: Site, action: str) -> Site:
        if action == PLACE:
            return Site(state.cursor, state.blocks ^ {state.cursor})
        (axis, by), cursor = _MOVES[action], list(state.cursor)
        cursor[axis] += by
        return Site((cursor[0], cursor[1], cursor[2]), state.blocks) if 0 <= cursor[axis] < SIDE else state

    def score(self, state: Site) -> float:
        return float(state.blocks == self.target)

    def outcome(self, state: Site) -> str:
        if self.score(state):
            return "the shape is complete"
        missing, extra = len(self.target - state.blocks), len(state.blocks - self.target)
        alike = shapes.silhouettes(state.blocks) == shapes.silhouettes(self.target)
        clause = f"the shape lacks {counted(missing, 'block')} and has {extra} too many"
        return f"{clause}, although its silhouettes match" if alike else clause

    def describe(self, state: Site) -> Record:
        return {"cursor": list(state.cursor), "blocks": sorted(map(list, state.blocks))}

    def draw(self, state: Site) -> Drawing:
        return draw.scene(self.target, *state)

    def draw_map(self, states: Sequence[Site]) -> Drawing:
        return draw.layers(self.target, *states[-1])

    def solve(self, state: Site) -> list[str] | None:
        wrong = state.blocks ^ self.target
        return (
            build(state.cursor, shapes.shortest_tour(state.cursor, wrong))
            if len(wrong) <= MAX_CELLS
            else None
        )

    def _defects(self) -> list[Finding]:
        if shapes.is_unique(self.target):
            return super()._defects()
        message = (
            f"{shapes.count_look_alikes(self.target):,} shapes have these silhouettes, and only one wins. "
            f"It is {'' if len(shapes.hull(self.target)) == len(self.target) else 'not '}the largest of them."
        )
        return [*super()._defects(), Finding("ambiguous silhouettes", message)]


def build(cursor: Cell, cells: Iterable[Cell]) -> list[str]:
    """The actions that go to each cell in turn and change it."""
    actions = []
    for cell in cells:
        for names, here, there in zip(AXES, cursor, cell, strict=True):
            actions += [names[there > here]] * abs(there - here)
        actions.append(PLACE)
        cursor = cell
    return actions


def _read_cell(cell: Sequence[object]) -> Cell:
    parts = [required_integer(part, "a cell's coordinate") for part in cell]
    if len(parts) != 3 or not all(0 <= part < SIDE for part in parts):
        raise ValueError(f"a cell should be three numbers from 0 to {SIDE - 1}, not {quoted(cell)}")
    return parts[0], parts[1], parts[2]
