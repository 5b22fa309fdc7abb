"""The rows that every file format is reduced to."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from scoring.level import Level
from scoring.verdict import Verdict


class ReplyState(StrEnum):
    """What the file says of how a reply ended. It explains a verdict and never decides one."""

    COMPLETE = "complete"
    TRUNCATED = "truncated"
    REFUSED = "refused"
    ERROR = "error"


@dataclass(frozen=True, slots=True, kw_only=True)
class Prediction:
    """A model's reply to one level, or a bare answer where `reply` is None.

    Straight from a reader, `task` may be empty and `id` is as the file spells it.
    """

    task: str
    id: str
    reply: str | None = None
    answer: Any = None
    state: ReplyState = ReplyState.COMPLETE
    repeat: int = 1
    file: str = ""
    line: int | None = None

    def judge(self, level: Level) -> Verdict:
        return level.judge(self.answer) if self.reply is None else level.judge_reply(self.reply)
