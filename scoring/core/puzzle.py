"""What puzzles share: the record's common fields, the form of an answer, and an episode of one step."""

import json
import mimetypes
from typing import ClassVar

from scoring.core import clips
from scoring.core.episode import CannotPlayError, Episode, Image, Observation, Prompt, Shown, StepReport
from scoring.core.level import Finding, Level
from scoring.core.values import Record, listed, quoted
from scoring.core.verdict import InvalidAnswerError
from scoring.drawing import Drawing
from scoring.drawing.png import to_png

PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp")  # those that every provider takes
CLIP_SECONDS = 3
DRAWN_FRAME_RATE = 10  # Models look at one or two frames a second, and each costs a drawing.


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

    def clip(self, frames: int) -> list[Drawing]:
        """If its prompt describes a video, our version of that, as so many evenly spaced frames."""
        return []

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
        """With the dataset's own pictures or video if all are at hand, and else with ours."""
        if not images:
            return Observation(prompt=self._prompt, images=[])
        pictures, found = self._video() if self.shown is Shown.VIDEO else self._stills()
        return Observation(prompt=self._prompt, images=found, pictures=pictures)

    def _stills(self) -> tuple[str, list[Image]]:
        if published := self._published():
            return "the published pictures", published
        if (video := self._published_video()) and (stills := clips.stills_of(video.content)):
            return f"{len(stills)} frames of the published video", _numbered(stills, "image/jpeg")
        if stills := [to_png(frame) for frame in self.level.clip(clips.STILL_COUNT)]:
            return f"{len(stills)} frames of our video", _numbered(stills, "image/png")
        drawn = [Image(one.caption, "image/png", to_png(one.drawing)) for one in self.level.pictures()]
        return "our drawings", drawn

    def _video(self) -> tuple[str, list[Image]]:
        if video := self._published_video():
            return "the published video", [video]
        if frames := [to_png(frame) for frame in self.level.clip(CLIP_SECONDS * DRAWN_FRAME_RATE)]:
            return "our video", [Image("", "video/mp4", clips.video_of(frames, CLIP_SECONDS))]
        return self._stills()

    def _published_video(self) -> Image | None:
        for media in self.level.media():
            content_type, read = mimetypes.guess_type(media.path)[0] or "", self.level.files.get(media.name)
            if content_type.startswith("video/") and read and (content := read()):
                return Image("", content_type, content)
        return None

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


def _numbered(stills: list[bytes], content_type: str) -> list[Image]:
    return [Image(f"Frame {at} of {len(stills)}", content_type, still) for at, still in enumerate(stills, 1)]


def sole_member(answer: object, key: str) -> object:
    """The value of `key` in an answer that may hold nothing else."""
    if not isinstance(answer, dict):
        raise InvalidAnswerError("top_level_keys", f"The answer must be an object, not {quoted(answer)}.")
    if list(answer) != [key]:
        found = listed(map(quoted, list(answer)[:4]))
        raise InvalidAnswerError("top_level_keys", f"The answer's only key must be '{key}'; it has {found}.")
    return answer[key]
