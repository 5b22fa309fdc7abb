"""The rules of both mazes."""

from collections import deque
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from scoring.core.values import Record, counted
from scoring.drawing import Drawing
from scoring.games.entries import Entry
from scoring.games.level import GameLevel, brief
from scoring.games.maze import draw
from scoring.games.maze.grid import COMPASS, HEADINGS, STAIRS, WALL, Grid, Pose

SIZES = ("small", "medium", "large")
FORWARD, BACKWARD = (tuple(f"move_{way}({size})" for size in SIZES) for way in ("forward", "backward"))
TURNS = {"turn_left": -1, "turn_right": 1}
CLIMBS = {"climb_up": 1, "climb_down": -1}
_STRIDES = {
    move: (sign, cells)
    for sign, moves in ((1, FORWARD), (-1, BACKWARD))
    for cells, move in enumerate(moves, 1)
}
_SIZES = {size: size for size in SIZES} | {"midium": "medium"}  # the benchmark's own spelling

_GOAL = "You are inside a maze, seen in the first person. Walk to its exit."
_MOVING = (
    'move_forward: walk ahead, with "granularity" small, medium or large for up to 1, 2 or 3 cells. '
    "Walls stop you.",
    "turn_left, turn_right: a quarter turn on the spot.",
)
_HINTS = (
    "A wall that fills the picture is right before you, so turn. "
    "A gap in a side wall is a passage: walk level "
    "with it, then turn. If your position has not changed, you were blocked. Remember where you have been."
)
_EXAMPLE = '{"action": "move_forward", "granularity": "small"}'


class MazeLevel(GameLevel[Pose]):
    task = "maze"
    cap = 100
    actions: ClassVar[tuple[str, ...]] = (*FORWARD, *TURNS)
    briefing = brief(
        goal=_GOAL,
        picture=(
            "Walls are brown, and darker when far. "
            "The floor is grey, the ceiling dark blue and the exit gold.",
            "The top bar gives your position (x, y) and the way you face. East is +x and south is +y.",
        ),
        actions=_MOVING,
        hints=_HINTS,
        example=_EXAMPLE,
    )

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.grid = grid = Grid(record[self.task])
        self.first_state = Pose(*grid.start, 0)
        self.size = f"{grid.width} × {grid.height}" + (f", {grid.floors} floors" if grid.floors > 1 else "")

    def action_for(self, entry: Entry) -> str | None:
        if entry.name in ("move_forward", "move_backward"):
            given = entry.granularity.strip().lower() if isinstance(entry.granularity, str) else ""
            move = f"{entry.name}({_SIZES.get(given, 'small')})"
            return move if move in self.actions else None
        return None if entry.name in _STRIDES else super().action_for(entry)

    def _sounds_familiar(self, entry: Entry) -> bool:
        """Models try the other maze's actions too, so names never tell the two apart."""
        return entry.name in ("move_forward", "move_backward", *TURNS, *CLIMBS)

    def fallback(self, state: Pose, *, readable: bool) -> str:
        return FORWARD[0]

    def after(self, state: Pose, action: str) -> Pose:
        (x, y, z, facing), grid = state, self.grid
        if action in TURNS:
            return Pose(x, y, z, (facing + TURNS[action]) % 4)
        if action in CLIMBS:
            floor = z + CLIMBS[action]
            return (
                Pose(x, y, floor, facing)
                if grid.at(x, y, z) == STAIRS and grid.at(x, y, floor) != WALL
                else state
            )
        (sign, cells), (dx, dy) = _STRIDES[action], HEADINGS[facing]
        for _ in range(cells):
            if (x, y, z) == grid.exit or (x + sign * dx, y + sign * dy, z) not in grid.cells:
                break
            x, y = x + sign * dx, y + sign * dy
        return Pose(x, y, z, facing)

    def score(self, state: Pose) -> float:
        return float(state[:3] == self.grid.exit)

    def outcome(self, state: Pose) -> str:
        if self.score(state):
            return "the player reaches the exit"
        floor = f" of floor {state.z + 1}" if self.grid.floors > 1 else ""
        way = self.solve(state)
        rest = f", {counted(len(way), 'step')} from the exit" if way else ""
        return f"the player stands at ({state.x}, {state.y}){floor}{rest}"

    def describe(self, state: Pose) -> Record:
        return {"at": [state.x, state.y], "facing": COMPASS[state.facing][0].upper()}

    def draw(self, state: Pose) -> Drawing:
        return draw.corridor(self.grid, state)

    def draw_map(self, states: Sequence[Pose]) -> Drawing:
        return draw.plan(self.grid, states)

    def solve(self, state: Pose) -> list[str] | None:
        ways: dict[Pose, list[str]] = {state: []}
        waiting = deque([state])
        while waiting:
            if self.score(pose := waiting.popleft()):
                return ways[pose]
            for action in self.actions:
                if (following := self.after(pose, action)) not in ways:
                    ways[following] = [*ways[pose], action]
                    waiting.append(following)
        return None

    def chance(self) -> float:
        """Exact: the chance of a win from each pose, worked back from the last step."""
        poses = [Pose(*cell, facing) for cell in self.grid.cells for facing in range(4)]
        numbers = {pose: number for number, pose in enumerate(poses)}
        leads_to = np.array(
            [[numbers[self.after(pose, action)] for action in self.actions] for pose in poses]
        )
        wins = at_exit = np.array([self.score(pose) for pose in poses])
        for _ in range(self.cap):
            wins = np.maximum(at_exit, wins[leads_to].mean(axis=1))
        return float(wins[numbers[self.first_state]])


class ProMazeLevel(MazeLevel):
    task = "maze3d_pro"
    actions = (*FORWARD, *BACKWARD, *TURNS, *CLIMBS)
    briefing = brief(
        goal=f"{_GOAL} The maze has several floors, joined by stairs, and the exit may be on any of them.",
        picture=(
            "Walls are brown, and darker when far. "
            "The exit is a gold panel, which shows only straight ahead.",
            "Stairs are a teal panel with a cross. You can walk into them, and through them.",
            "The top bar gives your position (x, y), your floor and the way you face. "
            "East is +x and south is +y.",
            "While you stand on stairs, the foot of the picture says whether a floor lies up or down.",
        ),
        actions=(
            *_MOVING,
            'move_backward: walk back without turning, with the same "granularity".',
            "climb_up, climb_down: change floor. They work only while you stand on stairs.",
        ),
        hints=f"{_HINTS} Where a floor is split, the way may lie up, across and down again.",
        example=_EXAMPLE,
    )

    def describe(self, state: Pose) -> Record:
        return super().describe(state) | {"at": list(state[:3])}

    def draw(self, state: Pose) -> Drawing:
        return draw.pro_corridor(self.grid, state)
