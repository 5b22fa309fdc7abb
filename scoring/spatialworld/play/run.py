"""A world, with the steps that have been taken in it."""

from typing import Generic, NamedTuple, TypeVar

from scoring.spatialworld.episode import Step
from scoring.spatialworld.world.base import World
from scoring.spatialworld.world.plan import Point

W = TypeVar("W", bound=World)


class Mark(NamedTuple):
    step: Step
    at: Point
    """Where the agent stood afterwards."""
    failure: str | None


class Run(Generic[W]):
    def __init__(self, world: W) -> None:
        self.world = world
        self.starts = dict(world.bodies)
        self.marks: list[Mark] = []

    def take(self, step: Step) -> str | None:
        """Gives the reason if the step fails."""
        failure = self.world.act(step.action, step.agent)
        self.marks.append(Mark(step, self.world.body.at, failure))
        return failure

    def trail(self, agent: int) -> list[Point]:
        return [self.starts[agent].at, *(mark.at for mark in self.marks if mark.step.agent == agent)]
