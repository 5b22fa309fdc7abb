"""The one loop that puts a level to a model: a puzzle or a scene, on this machine or on a site."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import Any, TypeAlias

from scoring import CannotPlayError, Episode, Observation
from scoring.core.episode import FRAME_CAPTION, Image, Prompt, StepReport
from scoring.core.values import Record
from spatial_arena.batches.providers import chat_content
from spatial_arena.batches.questions import Question
from spatial_arena.endpoint import Completion
from spatial_arena.site import RefusedError, Site


class SitePuzzle:
    """A site's puzzle, as an episode. The site judges the reply later, when the run's file is uploaded."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self.history, self.ended, self.answer = 0, False, None
        self.played_as: Record = {}

    def observe(self) -> Observation:
        return Observation(prompt=self._question.prompt, images=self._question.images)

    def step_reply(self, reply: str) -> StepReport:
        self.ended = True
        return StepReport(action=None)


class SiteEpisode:
    """The site keeps one episode for a model and a level, so starting again carries on where it stood."""

    def __init__(self, site: Site, **level: str) -> None:
        self._site = site
        try:
            self._send("episodes/", level)
        except RefusedError as refusal:
            raise CannotPlayError(str(refusal)) from refusal
        seen = self._seen
        self.history, self.entry = seen["history"], seen["entry"]
        self.played_as = seen["played_as"] | ({"turns_before": seen["step"]} if seen["step"] else {})

    def observe(self) -> Observation:
        seen, frame = self._seen, Image.from_url(FRAME_CAPTION, self._seen["frame"])
        return Observation(prompt=Prompt(**seen["prompt"]), report=seen["report"], images=[frame])

    def step_reply(self, reply: str) -> StepReport:
        # With its number, a step is safe to send twice.
        self._send(f"episodes/{self._seen['id']}/step/", {"reply": reply, "step": self._seen["step"]})
        return StepReport(action=self._seen["last"]["action"])

    def _send(self, path: str, body: Record) -> None:
        self._seen: Record = self._site.api("POST", path, json=body, repeatable=True)
        self.ended, self.answer = self._seen["ended"], self._seen.get("answer")  # a sealed edition keeps it


Playable: TypeAlias = Episode[Any] | SitePuzzle | SiteEpisode


def play(
    episode: Playable, complete: Callable[[list[Record]], Completion], history: int | None = None
) -> Iterator[Record]:
    """Ask a model until the episode ends, giving each turn of the transcript as soon as it is played.

    The model is always told its task, and is shown `history` earlier turns: by default, as the task says.
    A turn has the `action` and the known fields of its `Completion`.
    """
    earlier: deque[tuple[Observation, str]] = deque(maxlen=episode.history if history is None else history)
    while not episode.ended:
        seen = episode.observe()
        completion = complete(_messages(earlier, seen))
        earlier.append((seen, completion.reply))
        known = {name: value for name, value in asdict(completion).items() if value is not None}
        yield known | {"action": episode.step_reply(completion.reply).action}


def _messages(earlier: Iterable[tuple[Observation, str]], now: Observation) -> list[Record]:
    messages: list[Record] = [{"role": "system", "content": now.prompt.system}]
    for place, (seen, reply) in enumerate([*earlier, (now, None)]):
        text = "\n\n".join(filter(None, ["" if place else seen.prompt.user, seen.report]))
        messages.append({"role": "user", "content": chat_content(text, seen.images)})
        if reply is not None:
            messages.append(
                {"role": "assistant", "content": reply or "(no reply)"}
            )  # some refuse an empty one
    return messages
