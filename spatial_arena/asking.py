"""Putting one level to a model, and what comes of it."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring import CannotPlayError
from scoring.core.values import Record
from scoring.predictions import ReplyState
from spatial_arena.batches.providers import chat_messages
from spatial_arena.endpoint import Endpoint, RequestFailedError
from spatial_arena.episodes import play
from spatial_arena.sources import Listed, SiteSource, Source


class Job(NamedTuple):
    level: Listed
    repeat: int


@dataclass(slots=True)
class Result:
    job: Job
    content: Record | None = None
    """The `reply` or the `answer`. None if there is no line to write."""
    state: ReplyState = ReplyState.COMPLETE
    input_tokens: int = 0
    output_tokens: int = 0
    trouble: str = ""
    """For the terminal alone: it may name the endpoint."""
    entry: str | None = None
    """The schematic entry of a site that the episode counts for."""

    def line(self) -> Record:
        usage = {"input_tokens": self.input_tokens, "output_tokens": self.output_tokens}
        return {
            "state": self.state,
            **(self.content or {}),
            **({"usage": usage} if any(usage.values()) else {}),
        }


def ask(job: Job, source: Source, endpoint: Endpoint, window: int) -> Result:
    result = Result(job)

    def reply_to(messages: list[Record]) -> str:
        completion = endpoint.complete(messages)
        result.state = completion.state
        result.input_tokens += completion.input_tokens
        result.output_tokens += completion.output_tokens
        return completion.reply

    try:
        if job.level.stepwise:
            end = play(source.episode(job.level, endpoint.settings.model), reply_to, window)
            result.entry = end.get("entry")
            if "answer" in end:  # a sealed edition keeps it
                result.content = {"answer": end["answer"]}
        else:
            result.content = {"reply": reply_to(chat_messages(source.question(job.level)))}
    except RequestFailedError as failure:
        result.state, result.trouble = ReplyState.ERROR, str(failure)
        if not (job.level.stepwise and isinstance(source, SiteSource)):  # which is only paused
            result.content = {"reply": ""}
    except CannotPlayError as obstacle:
        result.trouble = str(obstacle)
    return result
