"""One script on one level, a frame at a time."""

from collections.abc import Iterable, Iterator

from scoring.core.values import Record
from scoring.cutrope.engine import frame
from scoring.cutrope.engine.load import load_world
from scoring.cutrope.engine.outcome import Ending
from scoring.cutrope.engine.units import FRAME_LIMIT
from scoring.cutrope.engine.world import World
from scoring.cutrope.script import Command, Interpreter


class Run:
    """Commands may be appended to `script.commands` between steps, so a script can grow as it is played."""

    def __init__(self, layout: Record, commands: Iterable[Command] = ()) -> None:
        self.world = load_world(layout)
        self.script = Interpreter(self.world, commands)

    @property
    def is_over(self) -> bool:
        return self.world.ending is not None or self.world.frame >= FRAME_LIMIT

    @property
    def ending(self) -> Ending:
        """How the run ended, once it is over."""
        return self.world.ending or Ending.TIMEOUT

    @property
    def has_candy(self) -> bool:
        """With no candy in play and no halves about to merge, nothing can collect a star, win or fail."""
        return bool(self.world.pieces) or self.world.gap is not None

    def step(self) -> None:
        frame.advance(self.world)
        self.script.act()

    def frames(self) -> Iterator[World]:
        """The world as it stands, and then after each frame to the end."""
        yield self.world
        while not self.is_over:
            self.step()
            yield self.world

    def finish(self) -> "Run":
        """Run to the end, for the result alone: once the candy has gone, only the report's timer runs."""
        world, advance, act = self.world, frame.advance, self.script.act
        # This is `has_candy`, `is_over` and `step`, spelt out: calls are most of the cost of a run.
        while (world.pieces or world.gap is not None) and world.ending is None and world.frame < FRAME_LIMIT:
            advance(world)
            act()
        while not self.is_over:
            frame.wait(self.world)
        return self
