"""Playing a level step by step: what a person or a model is told after each action."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from scoring.core.values import Record
from scoring.core.verdict import Verdict
from scoring.drawing import Drawing

if TYPE_CHECKING:
    from scoring.spatialworld.view import Frame

Kind: TypeAlias = Literal["move", "turn", "look", "posture", "wait", "use", "end"]

MOST_SLIPS = 50
"""Actions that cannot be taken cost no step, so this many end a model's episode."""


class CannotPlayError(Exception):
    """The level cannot be played step by step. The message is a sentence that says why."""


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    action: str
    """As a unified action."""
    kind: Kind = "use"
    key: str = ""
    """A suggestion, as a browser's `KeyboardEvent.key`. A capital letter is that key with Shift."""


@dataclass(frozen=True, slots=True)
class Reachable:
    """An object that is held or within reach. The frame's region for it has the same id."""

    id: str
    type: str
    """As actions spell it."""
    label: str
    held: bool
    choices: list[Choice]
    """Those that would work, on this very object. Of several of one type, only the nearest has any."""


@dataclass(frozen=True, slots=True)
class StepReport:
    agent: int
    action: str
    taken: bool
    """False if it did not parse, was out of turn or came after the end. It then costs no step."""
    failure: str | None = None
    """Why it changed nothing."""

    @property
    def worked(self) -> bool:
        return self.failure is None


@dataclass(frozen=True, kw_only=True)
class Observation:
    """Nothing here gives away the map, or what is out of sight."""

    steps: list[StepReport]
    """One for each action given."""
    steps_used: int
    budget: int
    """For all agents together."""
    steps_left: dict[int, int]
    """For each agent."""
    agent: int
    """Whose frame, hands and choices these are."""
    may_act: list[int]
    held: list[str]
    moves: list[Choice]
    objects: list[Reachable]
    verdict: Verdict | None
    """Once the episode has ended."""
    answer: Record
    """The steps taken so far, as `Level.judge` takes them."""
    draw_frame: "Callable[[], Frame] | None" = field(default=None, repr=False, compare=False)

    @property
    def ended(self) -> bool:
        return self.verdict is not None

    @cached_property
    def frame(self) -> "Frame | None":
        """Drawn on first use."""
        return self.draw_frame() if self.draw_frame else None

    def as_record(self) -> Record:
        """What people and models alike are told. It leaves out the verdict."""
        return {
            "frame": data_url(self.frame) if self.frame else None,
            "last": asdict(self.steps[-1]) if self.steps else None,
            "steps_used": self.steps_used,
            "budget": self.budget,
            "agent": self.agent,
            "may_act": self.may_act,
            "held": self.held,
            "moves": [asdict(move) for move in self.moves],
            "objects": [asdict(thing) for thing in self.objects],
            "ended": self.ended,
        }


def data_url(frame: "Frame") -> str:
    return f"data:{frame.content_type};base64,{b64encode(frame.picture).decode()}"


@dataclass(frozen=True, slots=True)
class Guide:
    """Help for practice, which a ranked attempt must never see."""

    map: Drawing
    checklist: list[tuple[str, bool]]
