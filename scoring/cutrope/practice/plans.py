"""Plans: scripts in which each action has a frame instead of a condition, which makes them easy to vary."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scoring.core.values import Record
from scoring.cutrope.engine.frame import advance
from scoring.cutrope.engine.geometry import Point
from scoring.cutrope.engine.pieces import Piece
from scoring.cutrope.engine.units import VIEW_WIDTH
from scoring.cutrope.engine.world import World
from scoring.cutrope.run import Run
from scoring.cutrope.script import Command, parse_script

LONGEST_PLAY = 720
AFTERMATH = 170
"""Frames for which a play is followed after its last move."""
STRAY = 120
"""Pixels beyond the level's edge at which a candy is given up."""


class Move(NamedTuple):
    frame: int
    action: str


Plan = Sequence[Move]


class Play:
    """A plan being carried out. Moves may be added to `pending` on the way."""

    def __init__(self, layout: Record, plan: Plan) -> None:
        self.run = Run(layout)
        self.world = self.run.world
        self.pending = list(plan)
        self.made: list[Move] = []
        """With the frames in which they really began: a move waits for the one before to finish."""
        self.places = [self._look()]
        """For each frame, where a condition saw the candy or its halves."""

    def frames(self) -> Iterator[World]:
        world, script = self.world, self.run.script
        while self._is_worth_following():
            if self.pending and self.pending[0].frame <= world.frame + 1 and not script.current:
                self.made.append(Move(world.frame + 1, self.pending.pop(0).action))
                script.commands.append(_command(self.made[-1].action))
            advance(world)
            self.places.append(self._look())
            script.act()
            yield world

    def finish(self) -> "Play":
        for _ in self.frames():
            pass
        return self

    @property
    def is_perfect(self) -> bool:
        return self.world.eaten_in is not None and self.world.stars_collected == len(self.world.stars)

    def _look(self) -> dict[Piece, Point]:
        return {piece: piece.at for piece in self.world.pieces}

    def _is_worth_following(self) -> bool:
        world, places = self.world, self.places[-1]
        if not places or world.frame >= LONGEST_PLAY:
            return False
        x, y = places[world.pieces[0]]
        in_view = abs(x - VIEW_WIDTH / 2) < world.width / 2 + STRAY and -STRAY < y < world.height + STRAY
        last_move = self.made[-1].frame if self.made else 0
        return in_view and (bool(self.pending) or world.frame < last_move + AFTERMATH)


def delayed(plan: Plan, index: int, frames: int) -> list[Move]:
    """The plan with one move, and all after it, so many frames later."""
    return [*plan[:index], *(Move(max(move.frame + frames, 1), move.action) for move in plan[index:])]


def without(plan: Plan, index: int, count: int = 1) -> list[Move]:
    return [*plan[:index], *plan[index + count :]]


def puffs(pump: int, count: int) -> str:
    return f"activate_pump {pump}" + (f" times {count} every 0.1" if count > 1 else "")


@cache
def _command(action: str) -> Command:
    return parse_script(action)[0]
