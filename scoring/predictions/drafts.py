"""Rows as a format's reader gives them, with what it takes to match them and to weed them out."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from scoring.core.problems import InputError, Problem
from scoring.core.values import Record
from scoring.predictions.rows import Prediction


class Witness(IntEnum):
    """The files that tell of an episode, the least trusted first."""

    TRACKER = 0
    LOG = 1
    EPISODE = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class EpisodeFacts:
    witness: Witness
    reason: str = ""
    """The harness's own words for a failure, which may be private."""
    max_steps: int | None = None
    order: tuple[str, int] = ("", 0)
    """When it ran, and which retry it was."""
    is_copy: bool = False


@dataclass(frozen=True, slots=True)
class Position:
    """A row's place in its dataset, from 0, with the hashes of the texts that can confirm it."""

    index: int
    clues: tuple[int, ...]


@dataclass(slots=True)
class Draft:
    row: Prediction
    model: str = ""
    owner_folder: str = ""
    """For a tool that names no model: the folder that it writes one model's files to."""
    task_hint: str = ""
    """Text that may hold the task's name."""
    stamp: str = ""
    """What tells a copy from an equal repeat: a response's id, or a time."""
    position: Position | None = None
    episode: EpisodeFacts | None = None
    if_gold: Record | None = None
    """For a row read from 'answer': its reply and state, should that column prove to be the gold."""
    beside_empty_reply: bool = False

    @property
    def level(self) -> tuple[str, str]:
        return self.row.task, self.row.id

    @property
    def from_tracker(self) -> bool:
        return self.episode is not None and self.episode.witness is Witness.TRACKER

    def amend(self, **changes: Any) -> None:
        self.row = replace(self.row, **changes)

    def problem(self, message: str) -> InputError:
        return InputError(Problem(message, self.row.file, self.row.line))
