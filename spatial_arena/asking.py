"""The one loop that puts a level to a model: a puzzle or a scene, on this machine, on a site or by one."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeAlias

from scoring import CannotPlayError, Episode, Observation
from scoring.core.episode import FRAME_CAPTION, Image, Prompt, Shown, StepReport
from scoring.core.values import Record
from spatial_arena.batches.providers import chat_content
from spatial_arena.batches.questions import Question
from spatial_arena.endpoint import Completion
from spatial_arena.estimate import Estimate
from spatial_arena.settings import Settings
from spatial_arena.site import RefusedError, Site

TOKENS = ("input_tokens", "output_tokens")
OBSERVED = ("served_model", "pictures")
"""The settings that nobody chooses, and that only a turn can tell."""
FAILURES_IN_A_ROW = 10
"""So many failed requests stop a run."""


class SitePuzzle:
    """A site's puzzle, as an episode. The site judges the reply later, when the run's file is uploaded."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self.history, self.budget, self.ended, self.answer = 0, 1, False, None
        self.played_as: Record = {}

    def observe(self, *, images: bool = True) -> Observation:
        asked = self._question
        return Observation(
            prompt=asked.prompt, images=asked.images if images else [], pictures=asked.pictures
        )

    def step_reply(self, reply: str) -> StepReport:
        self.ended = True
        return StepReport(action=None)


class SiteEpisode:
    """The site keeps one episode for a model and a level, so starting again carries on where it stood."""

    def __init__(self, site: Site, **start: object) -> None:
        self._site = site
        try:
            self._send("episodes/", start)
        except RefusedError as refusal:
            raise CannotPlayError(str(refusal)) from refusal
        seen = self._seen
        self.history, self.budget, self.entry = seen["history"], seen["budget"], seen["entry"]
        self.played_as = seen["played_as"] | ({"turns_before": seen["step"]} if seen["step"] else {})

    def observe(self, *, images: bool = True) -> Observation:
        seen = self._seen
        frames = [Image.from_url(FRAME_CAPTION, seen["frame"])] if images else []
        prompt = Prompt(**seen["prompt"])
        return Observation(prompt=prompt, report=seen["report"], images=frames, pictures=seen["pictures"])

    def step_turn(self, turn: Record) -> StepReport:
        """The site keeps the whole turn, for its transcript. With its number, it is safe to send twice."""
        self._send(f"episodes/{self._seen['id']}/step/", turn | {"step": self._seen["step"]})
        return StepReport(action=self._seen["last"]["action"])

    def _send(self, path: str, body: Record) -> None:
        self._seen: Record = self._site.api("POST", path, json=body, repeatable=True)
        self.ended, self.answer = self._seen["ended"], self._seen.get("answer")  # a sealed edition keeps it


Playable: TypeAlias = Episode[Any] | SitePuzzle | SiteEpisode


def play(
    episode: Playable,
    complete: Callable[[list[Record]], Completion],
    settings: Settings | None = None,
    past: Sequence[Record] = (),
) -> Iterator[Record]:
    """Ask a model until the episode ends, giving each new turn of the transcript as soon as it is played.

    The model is always told its task, and is shown as many earlier turns as the settings or the task say.
    A turn has the `action`, the `pictures` sent and the known fields of its `Completion`. The `past` turns of
    an interrupted episode are taken again first, unasked, so that it goes on as if it had never stopped.
    """
    settings = settings or Settings()
    history = _history(episode, settings)
    earlier: deque[tuple[Observation, str]] = deque(maxlen=history)
    for number, turn in enumerate(past):
        if number >= len(past) - history:
            earlier.append((observe(episode, settings), turn["reply"]))
        _take(episode, turn)
    while not episode.ended:
        seen = observe(episode, settings)
        completion = complete(_messages(earlier, seen, settings))
        earlier.append((seen, completion.reply))
        turn = {name: value for name, value in asdict(completion).items() if value is not None}
        turn["pictures"] = seen.pictures if seen.images else "none"
        yield turn | {"action": _take(episode, turn).action}


def observe(episode: Playable, settings: Settings) -> Observation:
    """With the pictures that the settings ask for. A site was told those when its episode began."""
    if isinstance(episode, Episode):
        episode.shown = settings.shown
    return episode.observe(images=settings.shown is not Shown.TEXT)


def estimate_of(starts: Sequence[tuple[str, Callable[[], Playable]]], settings: Settings) -> Estimate:
    """Takes the task of each episode and a way to start it, and judges by each task's first."""
    estimate = Estimate()
    for task, episodes in Counter(task for task, _ in starts).items():
        for start in (start for its_task, start in starts if its_task == task):
            with suppress(CannotPlayError):
                seen = observe(episode := start(), settings)
                estimate.add(seen, episodes, budget=episode.budget, history=_history(episode, settings))
                break
    return estimate


def usage_of(turns: Iterable[Record]) -> Counter[str]:
    """The tokens that the server reported, in all."""
    usage: Counter[str] = Counter()
    for turn in turns:
        usage.update({name: turn[name] for name in TOKENS if turn.get(name) is not None})
    return usage


def _history(episode: Playable, settings: Settings) -> int:
    return episode.history if settings.history is None else settings.history


def _take(episode: Playable, turn: Record) -> StepReport:
    return episode.step_turn(turn) if isinstance(episode, SiteEpisode) else episode.step_reply(turn["reply"])


def _messages(
    earlier: Iterable[tuple[Observation, str]], now: Observation, settings: Settings
) -> list[Record]:
    messages: list[Record] = [{"role": "system", "content": settings.system(now.prompt.system)}]
    for place, (seen, reply) in enumerate([*earlier, (now, None)]):
        text = "\n\n".join(filter(None, ["" if place else seen.prompt.user, seen.report]))
        messages.append({"role": "user", "content": chat_content(text, seen.images)})
        if reply is not None:
            said = reply or "(no reply)"  # some servers refuse an empty turn
            messages.append({"role": "assistant", "content": said})
    return messages
