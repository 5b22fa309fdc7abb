"""What puzzles share: the record's common fields, the form of an answer, and an episode of one step."""

import json
import mimetypes
from typing import ClassVar

from scoring.core.episode import CannotPlayError, Episode, Image, Observation, Prompt, StepReport
from scoring.core.level import Finding, Level
from scoring.core.values import Record, listed, quoted
from scoring.core.verdict import InvalidAnswerError
from scoring.drawing.png import to_png

PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp")  # those that every provider takes


class Puzzle(Level):
    id_field: ClassVar[str]
    answer_key: ClassVar[str]

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        names = (self.id_field, "__sample_id__", "sample_id")
        found = next((record[name] for name in names if record.get(name)), None)
        if not isinstance(found, str):
            raise ValueError(f"{self.id_field} should be the level's id, not {quoted(found)}")
        self.id = found

    def start(self) -> "PuzzleEpisode":
        return PuzzleEpisode(self)

    def resembles(self, answer: object) -> bool:
        return isinstance(answer, dict) and self.answer_key in answer

    @property
    def prompt(self) -> Prompt | None:
        match self.record.get("prompt"):
            case {"system": str(system), "user": str(user)}:
                return Prompt(system, user)
        return None

    @property
    def reference_answer(self) -> Record | None:
        """The record's own answer, which need not pass. Some copies hold it as JSON text."""
        answer = self.record.get("answer")
        if isinstance(answer, str):
            try:
                answer = json.loads(answer)
            except ValueError:
                return None
        return answer if isinstance(answer, dict) else None

    def solution(self) -> Record | None:
        return self.reference_answer if self.judge(self.reference_answer).passed else None

    def repeats_reference(self, answer: object) -> bool | None:
        reference = (self.reference_answer or {}).get(self.answer_key)
        if reference is None or not self._is_telling(reference):
            return None
        return isinstance(answer, dict) and answer.get(self.answer_key) == reference

    def _is_telling(self, reference: object) -> bool:
        """Whether an honest solver would rarely give this, the value of the record's own answer."""
        return False

    def audit(self) -> list[Finding]:
        findings = self._defects()
        if self.reference_answer is None:
            return [*findings, Finding("no reference answer", "The record has no answer of its own.")]
        if not (verdict := self.judge(self.reference_answer)).passed:
            return [*findings, Finding("reference answer fails", verdict.reason)]
        return findings


class PuzzleEpisode(Episode[Puzzle]):
    """Its one action is the answer."""

    def __init__(self, level: Puzzle) -> None:
        super().__init__(level, budget=1)
        if level.prompt is None:
            raise CannotPlayError("Its record has no prompt.")
        self._prompt = level.prompt

    def observe(self, *, images: bool = True) -> Observation:
        """With the dataset's own pictures if all are at hand. Else, and in place of a video, with ours."""
        return Observation(prompt=self._prompt, images=(self._published() or self._drawn()) if images else [])

    def _drawn(self) -> list[Image]:
        return [Image(one.caption, "image/png", to_png(one.drawing)) for one in self.level.pictures()]

    def _published(self) -> list[Image]:
        images = []
        for media in self.level.media():
            content_type, read = mimetypes.guess_type(media.path)[0], self.level.files.get(media.name)
            if content_type not in PICTURE_TYPES or not read or not (content := read()):
                return []
            images.append(Image(media.caption, content_type, content))
        return images

    def action_in(self, reply: str) -> object:
        try:
            return self.level.read_reply(reply)
        except InvalidAnswerError:
            return None

    @property
    def answer(self) -> object:
        return self.steps[0].action if self.steps else None

    def _take(self, action: object) -> StepReport:
        return StepReport(action=action)


def sole_member(answer: object, key: str) -> object:
    """The value of `key` in an answer that may hold nothing else."""
    if not isinstance(answer, dict):
        raise InvalidAnswerError("top_level_keys", f"The answer must be an object, not {quoted(answer)}.")
    if list(answer) != [key]:
        found = listed(map(quoted, list(answer)[:4]))
        raise InvalidAnswerError("top_level_keys", f"The answer's only key must be '{key}'; it has {found}.")
    return answer[key]
