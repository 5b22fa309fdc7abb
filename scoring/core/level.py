"""The one interface through which the site sees every task's levels."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from scoring.core.episode import CannotPlayError, Guide, Observation
from scoring.core.extraction import extract_answer
from scoring.core.values import Record
from scoring.core.verdict import SCORER_FAULT, InvalidAnswerError, Verdict
from scoring.drawing import Drawing

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    user: str


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawing of ours. `name` is a slug that is unique within the level."""

    name: str
    caption: str
    drawing: Drawing


@dataclass(frozen=True, slots=True)
class MediaFile:
    """A picture or video that a dataset names. `path` is relative to the folder of the level's record."""

    name: str
    caption: str
    path: str


@dataclass(frozen=True, slots=True)
class Finding:
    """Something wrong with a level. Ingest groups findings by `kind`: a short phrase, not a sentence."""

    kind: str
    message: str


class Level(ABC):
    """One problem, read from a JSON record that holds all that it takes to build it again.

    A subclass's constructor checks the record, raising `ValueError`, `KeyError` or `TypeError` for a bad
    one. It stays cheap: whatever is costly is computed on first use.
    """

    task: str
    id: str
    stepwise: ClassVar[bool] = False
    """Whether it is played one action at a time, through `observe`, rather than answered at once."""

    def __init__(self, record: Record) -> None:
        self.record = record

    def __repr__(self) -> str:
        return f"<{self.task} level {self.id}>"

    # Judging

    def judge(self, answer: object) -> Verdict:
        """The verdict on an answer, whatever it is. Never raises."""
        return self._guarded(lambda: self.apply_rules(answer))

    def judge_reply(self, reply: object) -> Verdict:
        """The verdict on a model's whole reply. Never raises."""
        if not isinstance(reply, str):
            return Verdict.invalid("no_answer_found", "The reply is not text.")
        return self._guarded(lambda: self.apply_rules(self.read_reply(reply)))

    def _guarded(self, judge: Callable[[], Verdict]) -> Verdict:
        try:
            return judge()
        except InvalidAnswerError as refusal:
            return refusal.verdict
        except Exception:
            logger.exception("The rules of %r broke", self)
            return Verdict.unscorable(SCORER_FAULT, "The scorer broke on this answer; the fault is ours.")

    @abstractmethod
    def apply_rules(self, answer: object) -> Verdict:
        """Judge any JSON value. May raise `InvalidAnswerError`."""

    def read_reply(self, reply: str) -> object:
        """The answer within a reply. May raise `InvalidAnswerError`."""
        return extract_answer(reply)

    @abstractmethod
    def resembles(self, answer: object) -> bool:
        """Whether an answer has this task's shape, which tells apart two tasks that share an id."""

    # What anyone may see: nothing here gives a solution away

    @abstractmethod
    def public_fields(self) -> Record:
        """The problem as JSON, built from an allow-list."""

    @abstractmethod
    def facts(self) -> dict[str, str]:
        """Labelled lines for the level's page."""

    @abstractmethod
    def facets(self) -> dict[str, str]:
        """The groups that the level falls in, under the keys of `Task.facets`."""

    @property
    def headline(self) -> str:
        """A few words that tell this level from its neighbours in a list."""
        return ""

    @property
    def prompt(self) -> Prompt | None:
        return None

    def media(self) -> list[MediaFile]:
        """The dataset's own pictures and videos, in the order in which a model gets them."""
        return []

    def pictures(self) -> list[Picture]:
        """Our drawings of the problem, in the order in which a model gets them."""
        return []

    def picture_fields(self, paths: Mapping[str, str]) -> Record:
        """The fields by which a record names files of `pictures`, given their paths by name."""
        return {"pictures_relative_to_config": dict(paths)}

    def cover(self) -> Drawing | None:
        """One drawing that stands for the level, also as a thumbnail."""
        return next((picture.drawing for picture in self.pictures()), None)

    # Answers, shown

    def solution(self) -> Record | None:
        """An answer that passes, if we know one."""
        return None

    def repeats_reference(self, answer: object) -> bool | None:
        """Whether an answer is the published one. None, for any answer, where a match would prove nothing.

        It proves nothing on a level where an honest solver would often give that very answer.
        """
        return None

    def draw_answer(self, answer: object) -> Drawing | None:
        """An answer drawn on the problem, showing where it missed. May raise `InvalidAnswerError`."""
        return None

    def draw_wanted(self) -> Drawing | None:
        """What stands beside a drawn answer, for comparison."""
        solution = self.solution()
        return None if solution is None else self.draw_answer(solution)

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        """The parts of the goal, and which of them a verdict with this `detail` met."""
        return []

    def replay(self, answer: object) -> Record | None:
        """Frames for the task's viewer in the browser. May raise `InvalidAnswerError`."""
        return None

    def replay_step(self, answer: object, number: int) -> Record | None:
        """For a viewer that fetches frames singly, the one after so many steps. It may raise likewise."""
        return None

    # Scenes, and playing step by step

    @property
    def scene_key(self) -> str | None:
        """The key in `load_scenes` of the scene that the level needs and does not carry itself."""
        return None

    def configured(self, scenes: Mapping[str, Record] | None = None, reach: float = 1.0) -> Self:
        """The level with these scenes and this reach in metres. `scenes` is asked only when it is needed."""
        return self

    def with_media(self, read: Callable[[str], bytes | None]) -> Self:
        """The level, able to set its `media` into frames. `read` gives a file's content by its name."""
        return self

    @property
    def golden_actions(self) -> list[str]:
        """The authors' own episode, as its source writes it."""
        return []

    @property
    def cannot_play(self) -> str | None:
        """A sentence that says what is missing and how to add it, if anything is."""
        return None

    def calibrated(self) -> bool | None:
        """Whether our world passes the golden actions and fails doing nothing. None if it cannot be tried."""
        return None

    @property
    def suits_baseline(self) -> bool:
        """Whether play on this kind of level measures anything. It must also be calibrated."""
        return True

    def observe(
        self,
        actions: Sequence[object],
        *,
        frame: bool = True,
        agent: int | None = None,
        goal_picture: bytes | None = None,
    ) -> Observation:
        """Where some actions lead from the start. Raises `CannotPlayError` if they cannot be played.

        An action is text, or `{"agent", "action"}` where there are two agents. `agent` asks for that agent's
        view; by default it is the view of the one who is to act. `goal_picture` is the file of `media`, where
        there is one, to be set into the frame.
        """
        raise CannotPlayError("This level is answered at once, not played step by step.")

    def guide(self, actions: Sequence[object]) -> Guide | None:
        """The map and the goal's checklist after some actions. May raise `CannotPlayError`."""
        return None

    @property
    def agent_prompt(self) -> Prompt | None:
        """Instructions for a model that plays through `observe`."""
        return None

    def action_in(self, reply: str) -> str:
        """The action in a reply to `agent_prompt`, for `observe`, which reports one that does not parse."""
        return reply

    # Ranking

    @property
    def unranked_reason(self) -> str | None:
        """A sentence that says why the level is left out of every rate, if it is."""
        return None

    @property
    def cluster(self) -> str:
        """Levels with the same cluster, such as tasks in one house, are not independent trials."""
        return self.id

    def chance(self) -> float | None:
        """The probability that the task's blind guess (`Task.chance`) passes."""
        return None

    def defects(self) -> list[Finding]:
        """Known faults of the level, for its page."""
        return []

    def audit(self) -> list[Finding]:
        """What ingest reports: the known faults, and whatever checking the record's own answer finds."""
        return self.defects()
