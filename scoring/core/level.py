"""A level says what a problem is and judges answers. Its page shows both to people."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic

from scoring.core import notebook
from scoring.core.episode import Episode, L, Prompt
from scoring.core.extraction import extract_answer
from scoring.core.values import Record
from scoring.core.verdict import SCORER_FAULT, InvalidAnswerError, Verdict
from scoring.drawing import Drawing

logger = logging.getLogger(__name__)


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
    """Whether it is played one action at a time, rather than answered at once."""
    page: "Page[Any]"
    """Each task gives its own, as `page = property(ItsPage)`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.files: Mapping[str, Callable[[], bytes | None]] = {}
        """By name, a way to read each of its `media` that is at hand."""

    def __repr__(self) -> str:
        return f"<{self.task} level {self.id}>"

    def _repr_html_(self) -> str:
        drawings = [picture.drawing for picture in self.pictures()]
        urls = [notebook.svg_url(drawing) for drawing in drawings or filter(None, [self.page.cover()])]
        return notebook.card(f"{self.task} level {self.id}", self.page.headline, self.page.facts(), urls)

    def __getstate__(self) -> Record:
        """For pickling. What was computed on first use is left behind: it can be large, or tied to memory."""
        kind, state = type(self), vars(self)
        return {name: state[name] for name in state if type(getattr(kind, name, None)) is not cached_property}

    @abstractmethod
    def start(self) -> Episode[Any]:
        """A new episode. Raises `CannotPlayError` if the level lacks what that takes."""

    # Judging

    def judge(self, answer: object) -> Verdict:
        """The verdict on an answer, whatever it is. Never raises."""
        return self._guarded(lambda: self._apply_rules(answer))

    def judge_reply(self, reply: object) -> Verdict:
        """The verdict on a model's whole reply. Never raises."""
        if not isinstance(reply, str):
            return Verdict.invalid("no_answer_found", "The reply is not text.")
        return self._guarded(lambda: self._apply_rules(self.read_reply(reply)))

    def _guarded(self, judge: Callable[[], Verdict]) -> Verdict:
        try:
            return judge()
        except InvalidAnswerError as refusal:
            return refusal.verdict
        except Exception:
            logger.exception("The rules of %r broke", self)
            return Verdict.unscorable(SCORER_FAULT, "The scorer broke on this answer; the fault is ours.")

    @abstractmethod
    def _apply_rules(self, answer: object) -> Verdict:
        """Judge any JSON value. May raise `InvalidAnswerError`."""

    def read_reply(self, reply: str) -> object:
        """The answer within a reply. May raise `InvalidAnswerError`."""
        return extract_answer(reply)

    @abstractmethod
    def resembles(self, answer: object) -> bool:
        """Whether an answer has this task's shape, which tells apart two tasks that share an id."""

    # The problem: nothing here gives a solution away

    @abstractmethod
    def facets(self) -> dict[str, str]:
        """The groups that the level falls in, under the keys of `Task.facets`."""

    @property
    def prompt(self) -> Prompt | None:
        return None

    def media(self) -> list[MediaFile]:
        """The dataset's own pictures and videos, in the order in which a model gets them."""
        return []

    def pictures(self) -> list[Picture]:
        """Our drawings of the problem, in the order in which a model gets them."""
        return []

    # Known answers

    def solution(self) -> Record | None:
        """An answer that passes, if we know one."""
        return None

    def repeats_reference(self, answer: object) -> bool | None:
        """Whether an answer is the published one. None, for any answer, where a match would prove nothing.

        It proves nothing on a level where an honest solver would often give that very answer.
        """
        return None

    # Ranking

    @property
    def unranked_reason(self) -> str | None:
        """A sentence that says why the level is left out of every rate, if it is."""
        return None

    @property
    def unfair_reason(self) -> str | None:
        """A sentence that says why doing as the level asks may fail it, if it may.

        Such a level counts neither for people nor for models that play as they do.
        """
        return None

    @property
    def cluster(self) -> str:
        """Levels with the same cluster, such as tasks in one house, are not independent trials."""
        return self.id

    def chance(self) -> float | None:
        """The probability that the task's blind guess (`Task.chance`) passes."""
        return None

    def _defects(self) -> list[Finding]:
        """Known faults of the level, for its page and its audit."""
        return []

    def audit(self) -> list[Finding]:
        """What ingest reports: the known faults, and whatever checking the record's own answer finds."""
        return self._defects()


class Page(ABC, Generic[L]):
    """How pages and exports show a level and its answers. A bad answer may raise `InvalidAnswerError`."""

    def __init__(self, level: L) -> None:
        self.level = level

    @property
    @abstractmethod
    def headline(self) -> str:
        """A few words that tell the level from its neighbours in a list."""

    @abstractmethod
    def public_fields(self) -> Record:
        """The problem as JSON, built from an allow-list so that it gives no solution away."""

    @abstractmethod
    def facts(self) -> dict[str, str]:
        """Labelled lines about the problem."""

    def defects(self) -> list[Finding]:
        return self.level._defects()

    @property
    def cannot_play(self) -> str | None:
        """A sentence that says what people would need to play the level, if anything is missing."""
        return None

    @property
    def remedy(self) -> str:
        """How to add what `cannot_play` says is missing. For staff and the command line only."""
        return ""

    def picture_fields(self, paths: Mapping[str, str]) -> Record:
        """The fields by which a record names files of the level's `pictures`, given their paths by name."""
        return {"pictures_relative_to_config": dict(paths)}

    def cover(self) -> Drawing | None:
        """One drawing that stands for the level, also as a thumbnail."""
        return next((picture.drawing for picture in self.level.pictures()), None)

    @abstractmethod
    def draw_answer(self, answer: object) -> Drawing | None:
        """An answer drawn on the problem, showing where it missed."""

    def draw_wanted(self) -> Drawing | None:
        """What stands beside a drawn answer, for comparison."""
        solution = self.level.solution()
        return None if solution is None else self.draw_answer(solution)

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        """The parts of the goal, and which of them a verdict with this `detail` met."""
        return []

    def replay(self, answer: object) -> Record | None:
        """An answer's frames, for the task's viewer in the browser."""
        return None

    def replay_step(self, answer: object, number: int) -> Record | None:
        """For a viewer that fetches frames singly, the one after so many steps."""
        return None
