"""One go at a level, by a model or a person: observations and actions until it ends."""

from abc import ABC, abstractmethod
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from scoring.core.values import Record
from scoring.core.verdict import Verdict

if TYPE_CHECKING:
    from scoring.core.level import Level

L = TypeVar("L", bound="Level")

FRAME_CAPTION = "What you see now"
MAX_INVALID_ACTIONS = 50
"""An action that cannot be taken costs no step, so this many of them end an episode."""


class CannotPlayError(Exception):
    """The level lacks what it takes to play it. The message is a sentence that says what."""


class Shown(StrEnum):
    """What a model gets beside its text. A task that has no video, or no labels, shows its usual pictures."""

    USUAL = "usual"
    VIDEO = "video"
    UNLABELLED = "frames without labels"
    TEXT = "text only"


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    user: str


@dataclass(frozen=True, slots=True)
class Image:
    caption: str
    content_type: str
    content: bytes = field(repr=False)

    @classmethod
    def from_url(cls, caption: str, url: str) -> Self:
        content_type, _, encoded = url.removeprefix("data:").partition(";base64,")
        return cls(caption, content_type, b64decode(encoded))

    @property
    def base64(self) -> str:
        return b64encode(self.content).decode()

    @property
    def url(self) -> str:
        return f"data:{self.content_type};base64,{self.base64}"


@dataclass(frozen=True, kw_only=True)
class Observation:
    """All that a player is told before a step. Later steps do not change it."""

    prompt: Prompt
    """The standing instructions, which a conversation gives once."""
    report: str = ""
    """The words that are new at this step."""
    images: list[Image]
    pictures: str = "our drawings"
    """What the images are, for a run's settings."""

    @property
    def text(self) -> str:
        """The instructions and the report, as one message."""
        return "\n\n".join(filter(None, (self.prompt.system, self.prompt.user, self.report)))

    def as_record(self) -> Record:
        frame = self.images[0].url if self.images else None
        told = {"prompt": asdict(self.prompt), "report": self.report}
        return told | {"frame": frame, "pictures": self.pictures}


@dataclass(frozen=True, slots=True, kw_only=True)
class StepReport:
    action: object
    """As it was read, for showing."""
    taken: bool = True
    """False if it could not be read, was out of turn or came after the end. It then costs no step."""
    failure: str | None = None
    """Why it changed nothing, in a task that tells."""


class Episode(ABC, Generic[L]):
    """A level in play. It keeps its state, so a step costs the same however many came before it.

    It depends on its actions alone: `level.start().play(actions)` resumes one that was stored.
    """

    history = 0
    """How many earlier turns a model is shown, unless its run says otherwise."""
    shown = Shown.USUAL
    """A run may set it before the first observation."""

    def __init__(self, level: L, budget: int) -> None:
        self.level, self.budget, self.steps_used = level, budget, 0
        self.steps: list[StepReport] = []
        """One for each action given, taken or not."""
        self.played_as: Record = {}
        """The `protocol` and whatever else decides which episodes compare with this one."""
        self._decided = False
        """Set by `_take` when the task's own rules end the episode: a win, a death, giving up."""

    @abstractmethod
    def observe(self, *, images: bool = True) -> Observation:
        """What the player is told now. Drawing the `images` is most of its cost."""

    def step(self, action: object) -> StepReport:
        """Take an action, which may be any JSON value. Never raises."""
        report = self._refuse(action, "The episode has ended.") if self.ended else self._take(action)
        self.steps.append(report)
        self.steps_used += report.taken
        return report

    def step_reply(self, reply: str) -> StepReport:
        """Take the action in a model's whole reply."""
        return self.step(self.action_in(reply))

    def play(self, actions: Iterable[object]) -> Self:
        """Take each of some actions in turn."""
        for action in actions:
            self.step(action)
        return self

    @abstractmethod
    def action_in(self, reply: str) -> object:
        """The action in a reply, as JSON for `step`, even if there is none that can be taken."""

    @property
    def ended(self) -> bool:
        invalid_actions = len(self.steps) - self.steps_used
        return self._decided or self.steps_used >= self.budget or invalid_actions >= MAX_INVALID_ACTIONS

    @property
    @abstractmethod
    def answer(self) -> object:
        """What the steps so far come to, as `Level.judge` takes it."""

    @property
    def verdict(self) -> Verdict | None:
        """None until the episode has ended."""
        return self._verdict if self.ended else None

    @cached_property
    def _verdict(self) -> Verdict:
        return self.level.judge(self.answer)

    def as_record(self, seen: Observation) -> Record:
        """One of its observations and its progress, as JSON for a player elsewhere. It has no verdict."""
        progress = {name: getattr(self, name) for name in ("history", "played_as", "steps_used", "budget")}
        last = asdict(self.steps[-1]) if self.steps else None
        return seen.as_record() | progress | {"last": last, "ended": self.ended}

    @abstractmethod
    def _take(self, action: object) -> StepReport:
        """Apply any JSON value to an episode that has not ended."""

    def _refuse(self, action: object, why: str) -> StepReport:
        return StepReport(action=action, taken=False, failure=why)
