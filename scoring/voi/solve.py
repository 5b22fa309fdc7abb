"""Searching for arrangements that lie wholly on the board. It sees the silhouette, never the pieces in it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from scoring.voi.board import Board
from scoring.voi.outline import EdgeEnd, edge_ends, outline
from scoring.voi.pieces import ANGLES, Corners, Inventory, Placement, bounds, moved, turned

COARSE_SCALE = 4  # enough pixels to compare areas
MOST_PIECES_SEARCHED = 5


class Position(NamedTuple):
    angle: int
    corners: Corners
    ends: frozenset[EdgeEnd]
    area: int
    """A mask at the coarse scale."""


class Search:
    """Some piece must have an edge that ends wherever one of the figure's does, which leaves few to try."""

    def __init__(self, size: int, inventory: Inventory, figure: frozenset[EdgeEnd]) -> None:
        self.size, self.inventory, self.figure = size, inventory, figure
        self.shapes = {name: tuple(piece.values()) for name, piece in inventory.items()}

    def fewest_pieces(self, most: int = MOST_PIECES_SEARCHED) -> list[Placement] | None:
        for count in range(1, most + 1):
            for arrangement in self._arrangements(count):
                return [self._placement(*placed) for placed in arrangement]
        return None

    def random_guess(self, count: int, random: Random) -> list[Placement]:
        names = random.sample(list(self.shapes), count)
        return [self._placement(name, random.choice(self._positions(name))) for name in names]

    def random_pass_rate(self, count: int) -> float:
        """How often `random_guess` passes, by counting the arrangements that do."""
        passing = {frozenset(arrangement) for arrangement in self._arrangements(count)}
        odds = (math.prod(len(self._positions(name)) for name, _ in placed) for placed in passing)
        return math.fsum(1 / against for against in odds) / math.comb(len(self.shapes), count)

    def greedy_guess(self, count: int) -> list[Placement]:
        """Add whichever piece leaves the least area wrong, and never take one back."""
        wrong = Board(self.size, COARSE_SCALE).enclosed(outline(self.figure)).area
        placed: dict[str, Position] = {}
        while wrong and len(placed) < count:
            options = [
                (name, at) for name in self.shapes if name not in placed for at in self._positions(name)
            ]
            left_wrong = [(wrong ^ position.area).bit_count() for _, position in options]
            name, position = options[left_wrong.index(min(left_wrong))]
            placed[name] = position
            wrong ^= position.area
        return [self._placement(*item) for item in placed.items()]

    def _arrangements(self, count: int) -> Iterator[list[tuple[str, Position]]]:
        largest_first = sorted(self.shapes, key=lambda name: -len(self.shapes[name]))
        return self._completions(self.figure, largest_first, count)

    def _completions(
        self, wanted: frozenset[EdgeEnd], unused: list[str], count: int
    ) -> Iterator[list[tuple[str, Position]]]:
        if not wanted or not count:
            if not wanted and not count:
                yield []
            return
        if count == 1:
            fitting = (
                (name, _positions_by_ends(self.shapes[name], self.size).get(wanted)) for name in unused
            )
            yield from ([(name, position)] for name, position in fitting if position)
            return
        end = min(wanted)
        for name in unused:
            others = [other for other in unused if other != name]
            # This piece must remove as many ends as the largest of the others could not account for.
            surplus = len(wanted) - sum(2 * len(self.shapes[other]) for other in others[: count - 1])
            if surplus > 2 * len(self.shapes[name]):
                break  # the shapes that remain are no larger
            for position in _positions_with_end(self.shapes[name], self.size).get(end, ()):
                if 2 * len(wanted & position.ends) - len(position.ends) >= surplus:
                    for completion in self._completions(wanted ^ position.ends, others, count - 1):
                        yield [(name, position), *completion]

    def _positions(self, name: str) -> list[Position]:
        return positions(self.shapes[name], self.size)

    def _placement(self, name: str, position: Position) -> Placement:
        return Placement(name, position.angle, next(iter(self.inventory[name])), position.corners[0])


@lru_cache(maxsize=128)
def positions(shape: Corners, size: int) -> list[Position]:
    """Every different way for a shape to lie wholly on the board."""
    board, found = Board(size, COARSE_SCALE), {}
    for angle in ANGLES:
        upright = turned(shape, angle)
        left, bottom, right, top = bounds(upright)
        upright_ends = edge_ends([upright])
        for across, up in product(range(-left, size - right + 1), range(-bottom, size - top + 1)):
            ends = frozenset([((x + across, y + up), direction) for (x, y), direction in upright_ends])
            if ends not in found:
                corners = moved(upright, across, up)
                found[ends] = Position(angle, corners, ends, board.mask(corners).area)
    return list(found.values())


@lru_cache(maxsize=128)
def _positions_by_ends(shape: Corners, size: int) -> dict[frozenset[EdgeEnd], Position]:
    return {position.ends: position for position in positions(shape, size)}


@lru_cache(maxsize=128)
def _positions_with_end(shape: Corners, size: int) -> dict[EdgeEnd, list[Position]]:
    index = defaultdict(list)
    for position in positions(shape, size):
        for end in position.ends:
            index[end].append(position)
    return dict(index)
