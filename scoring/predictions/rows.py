"""The rows that every file format is reduced to."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from scoring.core.extraction import extract_answer
from scoring.core.level import Level
from scoring.core.values import Record
from scoring.core.verdict import Evidence, InvalidAnswerError, ReplyState, Verdict
from scoring.predictions.shelf import whole


@dataclass(frozen=True, slots=True, kw_only=True)
class Prediction:
    """A model's reply to one level, or a bare answer where `reply` is None.

    Straight from a reader, `task` may be empty and `id` is as the file spells it. From a reading with a
    shelf, a reply or reasoning may be a `LongText`.
    """

    task: str
    id: str
    reply: str | None = None
    answer: Any = None
    state: ReplyState = ReplyState.COMPLETE
    repeat: int = 1
    file: str = ""
    """As the uploader named it, so it is for their eyes only."""
    line: int | None = None
    claimed: bool | None = None
    """Whether the file itself says that the answer passed."""
    note: str = ""
    """A remark on how the row was read. It is in our words, so anyone may see it."""
    suspect: str = ""
    """The known fault of a harness that may have caused a false failure here, in our words."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    """Reasoning included."""
    played: bool = False
    """The episode was played turn by turn on our own frames. Its answer holds its actions alone."""
    reach: float | None = None
    """The agent's reach in metres, where the file gives it."""
    settings: Record = field(default_factory=dict)
    """How the run was made, as the file gives it."""
    reasoning: str = ""
    """What the model thought apart from its reply. It is never scored."""
    transcript: list[Record] = field(default_factory=list)
    """Each turn's `reply` and `action`, and perhaps `reasoning`, `input_tokens`, `output_tokens`, `state`."""

    def judge(self, level: Level) -> Verdict:
        verdict = level.judge(self.answer) if self.reply is None else level.judge_reply(whole(self.reply))
        # Our world is no approximation of an episode that was played in it.
        exact = self.played and verdict.evidence is Evidence.APPROXIMATE
        return replace(verdict, evidence=Evidence.REPLAYED) if exact else verdict

    def answer_in(self, level: Level) -> object:
        """May raise `InvalidAnswerError`."""
        return self.answer if self.reply is None else level.read_reply(whole(self.reply))

    def extracted(self) -> object:
        """The bare answer, or the object that the reply gives as its answer, if any."""
        return self.answer if self.reply is None else answer_in_text(self.reply)

    def without_claim(self) -> Self:
        """The row less its episode's reported outcome, so that judging it replays the actions."""
        if not isinstance(self.answer, dict):
            return self
        return replace(self, answer={key: value for key, value in self.answer.items() if key != "success"})


def answer_in_text(reply: str) -> Record | None:
    try:
        return extract_answer(words) if "{" in (words := whole(reply)) else None
    except InvalidAnswerError:
        return None
