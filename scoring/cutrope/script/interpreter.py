"""Carrying out commands: strictly in order, and finishing at most one a frame."""

from collections.abc import Iterable, Iterator

from scoring.cutrope.engine.units import DT
from scoring.cutrope.engine.world import World
from scoring.cutrope.script.controls import Controls
from scoring.cutrope.script.parser import Command

CLOCK_TOLERANCE = 1e-9


class Interpreter:
    def __init__(self, world: World, commands: Iterable[Command]) -> None:
        self.commands = list(commands)
        """More may be appended between frames."""
        self.started_in: list[int] = []
        """For each command so far, the frame in which its `when` held."""
        self.finished_in: list[int] = []
        self._controls = Controls(world)
        self._clock = 0.0
        self._progress: Iterator[bool] | None = None

    @property
    def current(self) -> Command | None:
        done = len(self.finished_in)
        return self.commands[done] if done < len(self.commands) else None

    def act(self) -> None:
        """The script's part of a frame. Discs and wheels spin only while commands remain."""
        if self._progress is None:
            if (done := len(self.finished_in)) == len(self.commands):
                return
            self._progress = self._carry_out(self.commands[done])
        self._clock += DT
        controls = self._controls
        if not next(self._progress, False):
            self._progress = None
            self.finished_in.append(controls.world.frame)
        if (controls.spinning_discs or controls.spinning_wheels) and self.current:
            controls.spin()

    def _carry_out(self, command: Command) -> Iterator[bool]:
        """Yields at the end of each frame that leaves the command unfinished."""
        controls = self._controls
        if command.when:
            is_time = command.when.watch(controls)
            while not is_time():
                yield True
        self.started_in.append(controls.world.frame)
        is_enough = command.until.watch(controls) if command.until else None
        remaining, due = command.times, self._clock
        while not (is_enough and is_enough()):
            if self._clock + CLOCK_TOLERANCE >= due:
                command.action(controls)
                remaining, due = remaining - 1, self._clock + command.every
                if remaining == 0:
                    return
            yield True
