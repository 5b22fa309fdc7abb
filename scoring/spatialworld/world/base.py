"""What all worlds share."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from scoring.core.values import Record
from scoring.spatialworld.actions import Action
from scoring.spatialworld.world.camera import Camera
from scoring.spatialworld.world.plan import Point

LONGEST_MOVE = 200.0
NO_EFFECT = "This body cannot do that."


class RefusedError(Exception):
    """An action fails and changes nothing. The message says why, but tells of nothing out of sight."""


class Body(NamedTuple):
    at: Point
    yaw: float
    pitch: float = 0.0
    height: float = 0.0
    """Of its feet."""
    crouched: bool = False
    held: tuple[str, ...] = ()
    """The ids of the objects in its hands."""


class World(ABC):
    """A scene and its bodies, which actions change in place."""

    unmodelled: frozenset[str] = frozenset()
    """Actions that the simulator has and this model lacks."""

    def __init__(self, body: Body) -> None:
        self.bodies = {1: body}
        self.agent = 1
        """Whose eyes and hands are meant: the last to act, unless it is set."""

    @property
    def body(self) -> Body:
        return self.bodies[self.agent]

    @body.setter
    def body(self, body: Body) -> None:
        self.bodies[self.agent] = body

    def act(self, action: Action, agent: int = 1) -> str | None:
        """Take one step. Gives the reason if it fails."""
        self.agent = agent
        if action.name in self.unmodelled:
            return "This world does not model that action."
        if action.name in ("DONE", "FAIL", "Wait", "Communicate"):
            return None
        try:
            if abs(action.metres or 0) > LONGEST_MOVE:
                raise RefusedError("That is too far for one step.")
            self.apply(action)
        except RefusedError as refusal:
            return str(refusal)
        return None

    @abstractmethod
    def apply(self, action: Action) -> None:
        """May raise `RefusedError`, before it changes anything."""

    @property
    @abstractmethod
    def camera(self) -> Camera: ...

    @abstractmethod
    def state(self) -> Record:
        """The terminal state, as the simulator would give it."""
