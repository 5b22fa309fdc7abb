"""The one loop that puts a level to a model: a puzzle or a scene, on this machine or on a site."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import Protocol

from scoring import Observation
from scoring.core.episode import StepReport
from scoring.core.values import Record
from spatial_arena.batches.providers import chat_content
from spatial_arena.endpoint import Completion


class Playable(Protocol):
    """What the loop needs of a `scoring.Episode`, and what an episode on a site offers too."""

    history: int
    played_as: Record

    @property
    def ended(self) -> bool: ...
    @property
    def answer(self) -> object: ...
    def observe(self) -> Observation: ...
    def step_reply(self, reply: str) -> StepReport: ...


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
