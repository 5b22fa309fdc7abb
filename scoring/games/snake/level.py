"""The rules of 3D Snake."""

import heapq
from collections.abc import Hashable, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from scoring.core.values import Record, counted, required_integer
from scoring.drawing import Drawing
from scoring.games.level import GameLevel, brief
from scoring.games.snake import draw
from scoring.games.snake.draw import Cell

MOVES = {  # in the order in which an unreadable reply tries them
    "move_right": (1, 0, 0),
    "move_left": (-1, 0, 0),
    "move_down": (0, 1, 0),
    "move_up": (0, -1, 0),
    "move_backward": (0, 0, 1),
    "move_forward": (0, 0, -1),
}
SIDES, FOODS = range(3, 7), range(1, 7)
DRAWS = 128
"""Far more than a game uses: a draw is skipped only if it falls on the snake."""


class Snake(NamedTuple):
    body: tuple[Cell, ...]
    """Head first."""
    food: int
    """The number of the draw that is now the food."""
    moves: int = 0
    crash: str = ""
    """What it ran into."""

    @property
    def eaten(self) -> int:
        return len(self.body) - 2


class SnakeLevel(GameLevel[Snake]):
    """Its design is the grid's `side`, the `foods` that win, and the `seed` from which they are drawn."""

    task = "snake"
    cap = 100
    actions = tuple(MOVES)
    logs_replay = False
    briefing = brief(
        goal=(
            "Steer a snake through a small cubic grid, and eat as much food as you can. "
            "It grows with each, and moves only when told."
        ),
        picture=(
            "The snake is green, with a white ring round its head. The food is yellow. "
            "Nearer things are larger.",
            "Thin lines run from the head and from the food to the six walls, to help you place them.",
            "Each free cell beside the head has a letter: L left, R right, U up, D down, W "
            "forward, S backward.",
            "The axes are in the corner, x red, y green and z blue. "
            "The score and the moves made are printed.",
        ),
        actions=(
            "move_left, move_right: the head's x goes down or up by 1.",
            "move_up, move_down: its y goes down or up by 1.",
            "move_forward, move_backward: its z goes down or up by 1. Forward is towards you.",
        ),
        hints=(
            "Leaving the grid or running into the body ends the game. "
            "Turning straight back does nothing. A direction with a letter is safe."
        ),
        example='{"action": "move_up"}',
    )

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        design = record[self.task]
        self.side, self.foods, self._seed = (
            required_integer(design[key], key) for key in ("side", "foods", "seed")
        )
        if self.side not in SIDES or self.foods not in FOODS:
            raise ValueError("the side should be 3 to 6, and the foods 1 to 6")
        self.size = f"{self.side} × {self.side} × {self.side}, {counted(self.foods, 'food')}"
        random, middle = Random(self._seed), self.side // 2
        self.draws = [
            (random.randrange(self.side), random.randrange(self.side), random.randrange(self.side))
            for _ in range(DRAWS)
        ]
        body = ((middle, middle + 1, middle), (middle - 1, middle + 1, middle))
        self.first_state = Snake(body, self._next_food(body, 0))
        self._beyond: dict[tuple[int, int], int] = {}

    @cached_property
    def fingerprint(self) -> Hashable:
        return self.side, *self.draws[self.first_state.food :][: self.foods]

    def _next_food(self, body: tuple[Cell, ...], first: int) -> int:
        return next(number for number in range(first, DRAWS) if self.draws[number] not in body)

    def _neighbours(self, state: Snake) -> dict[str, Cell]:
        """The cells beside the head that are within the grid, by the move that enters each."""
        cells = {move: _moved(state.body[0], move) for move in MOVES}
        return {move: cell for move, cell in cells.items() if min(cell) >= 0 and max(cell) < self.side}

    def fallback(self, state: Snake, *, readable: bool) -> str:
        if readable:
            return "move_right"
        return next(move for move, cell in self._neighbours(state).items() if cell != state.body[1])

    def after(self, state: Snake, action: str) -> Snake:
        body, food, moves, _ = state
        head = _moved(body[0], action)
        if head == body[1]:
            return state
        if min(head) < 0 or max(head) >= self.side:
            return Snake(body, food, moves + 1, "the wall")
        if head in body[:-1]:
            return Snake(body, food, moves + 1, "itself")
        if head == self.draws[food]:
            return Snake((head, *body), self._next_food((head, *body), food + 1), moves + 1)
        return Snake((head, *body[:-1]), food, moves + 1)

    def score(self, state: Snake) -> float:
        return state.eaten / self.foods

    @property
    def _scores(self) -> list[float]:
        return [eaten / self.foods for eaten in range(self.foods + 1)]

    def is_over(self, state: Snake) -> bool:
        return bool(state.crash) or state.eaten == self.foods

    def outcome(self, state: Snake) -> str:
        meals = f"{state.eaten} of {counted(self.foods, 'food')}"
        return (
            f"the snake runs into {state.crash}, having eaten {meals}"
            if state.crash
            else f"the snake has eaten {meals}"
        )

    def describe(self, state: Snake) -> Record:
        food = list(self.draws[state.food])
        return {"body": list(map(list, state.body)), "food": food, "eaten": state.eaten, "moves": state.moves}

    def draw(self, state: Snake) -> Drawing:
        free = {move: cell for move, cell in self._neighbours(state).items() if cell not in state.body}
        return draw.scene(self.side, state.body, self.draws[state.food], free, f"{state.moves}/{self.cap}")

    def draw_map(self, states: Sequence[Snake]) -> Drawing:
        return draw.layers(self.side, states[-1].body, self.draws[states[-1].food])

    def solve(self, state: Snake) -> list[str] | None:
        """An A* search over bodies and draws."""
        waiting: list[tuple[int, int, Snake, list[str]]] = [(0, 0, state, [])]
        seen = set()
        while waiting:
            _, _, snake, way = heapq.heappop(waiting)
            if snake.eaten == self.foods:
                return way
            if snake.crash or snake[:2] in seen:
                continue
            seen.add(snake[:2])
            for move in MOVES:
                moved = self.after(snake, move)
                left = self._estimate(moved.body[0], moved.food, moved.eaten)
                heapq.heappush(waiting, (len(way) + 1 + left, left, moved, [*way, move]))
        return None

    def _estimate(self, head: Cell, food: int, eaten: int) -> int:
        """The fewest moves that can win, if the body is never in the way but lies on any draw that suits."""
        if eaten == self.foods:
            return 0
        meal = self.draws[food]
        if (food, eaten) not in self._beyond:
            options = []
            for number in range(food + 1, DRAWS):
                if self.draws[number] != meal:
                    options.append(self._estimate(meal, number, eaten + 1))
                if apart(meal, self.draws[number]) > eaten + 2:  # the body cannot reach it, so it is the food
                    break
            self._beyond[food, eaten] = min(options, default=0)
        return apart(head, meal) + self._beyond[food, eaten]


def _moved(cell: Cell, move: str) -> Cell:
    dx, dy, dz = MOVES[move]
    return cell[0] + dx, cell[1] + dy, cell[2] + dz


def apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) + abs(one[2] - other[2])
