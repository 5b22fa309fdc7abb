"""Every task under Inspect AI: `inspect eval spatial_arena/arena -T data=practice -T task=lamp`.

Each sample keeps the line that `arena run` would write, which is what an upload of the log reads.
"""

from collections import Counter
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import anyio
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageUser,
    Content,
    ContentImage,
    ContentReasoning,
    ContentText,
    ModelOutput,
)
from inspect_ai.scorer import Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

import scoring
from scoring.core.values import Record
from scoring.core.verdict import ReplyState
from scoring.predictions.tools import INSPECT_STORE_KEY
from spatial_arena.asking import OBSERVED, play, usage_of
from spatial_arena.endpoint import Completion
from spatial_arena.selection import Selection
from spatial_arena.settings import OWN_PROMPT, Settings
from spatial_arena.sources import LocalSource, choose_levels
from spatial_arena.training import payout

ENDINGS = {
    "max_tokens": ReplyState.TRUNCATED,
    "model_length": ReplyState.TRUNCATED,
    "content_filter": ReplyState.REFUSED,
}
RECORDED_CONFIG = {"top_p", "top_k", "seed", "stop_seqs", "reasoning_effort", "reasoning_tokens"}


@task
def arena(
    data: str = "practice",
    task: str | list[str] | None = None,
    subset: str | None = None,
    scenes: str | None = None,
    reach: float = 1.0,
    history: int | None = None,
) -> Task:
    """The ranked levels of some tasks of a dataset, or of all. The arguments are those of `arena run`."""
    tasks = [task] if isinstance(task, str) else task or []
    levels = scoring.load(data, scenes, reach, tasks=tasks)
    source = LocalSource(levels, Path(data).expanduser().resolve().name)
    chosen = [
        levels[each.task][each.id] for each in choose_levels(source, tasks, Selection(subset), episodes=True)
    ]
    settings = Settings(history=history, reach=reach)
    uses = Counter(level.id for level in chosen)
    samples = [
        Sample(
            level.start().observe(images=False).prompt.user,
            id=level.id if uses[level.id] == 1 else f"{level.task}__{level.id}",
            metadata=level.facets() | {"task": level.task, "id": level.id},
        )
        for level in chosen
        if not level.unranked_reason
    ]

    def level_of(state: TaskState) -> scoring.Level:
        return levels[state.metadata["task"]][state.metadata["id"]]

    @solver
    def episode() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            await _Player(level_of(state), source, settings, state, generate).run()
            return state

        return solve

    @scorer(metrics=[accuracy(), stderr()])
    def rules() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            return _score(level_of(state), state)

        return score

    return Task(MemoryDataset(samples, name=source.name), solver=episode(), scorer=rules())


class _Player:
    """Plays one sample in our one loop. That blocks, so it runs in a thread and hands each request back."""

    def __init__(
        self,
        level: scoring.Level,
        source: LocalSource,
        settings: Settings,
        state: TaskState,
        generate: Generate,
    ) -> None:
        self._level, self._source, self._settings = level, source, settings
        self._state, self._generate = state, generate
        self._episode = level.start()
        self._turns: list[Record] = []
        self._recorded: Record = {}

    async def run(self) -> None:
        self._save()
        await anyio.to_thread.run_sync(
            self._play, limiter=anyio.CapacityLimiter(1)
        )  # Inspect does the limiting
        await anyio.lowlevel.checkpoint()  # raises the cancellation, if one stopped the thread

    def _play(self) -> None:
        with suppress(CancelledError):
            for turn in play(self._episode, self._complete, self._settings):
                self._recorded |= {name: turn.pop(name) for name in OBSERVED if name in turn}
                self._turns.append(turn)
                anyio.from_thread.run_sync(self._save)

    def _complete(self, messages: list[Record]) -> Completion:
        return anyio.from_thread.run(self._ask, messages)

    async def _ask(self, messages: list[Record]) -> Completion:
        self._state.messages = [_message(message) for message in messages]
        output = (await self._generate(self._state)).output
        if not self._recorded:
            request = next(event for event in transcript().events if isinstance(event, ModelEvent))
            record = _as_sent(self._settings, request).record(self._source.digests[self._level.task])
            self._recorded = record | {"harness": "Inspect AI"}
        return _completion(output)

    def _save(self) -> None:
        """Done after every turn, since Inspect's limits can stop a sample anywhere."""
        level, episode, turns = self._level, self._episode, self._turns
        line: Record = {
            "task": level.task,
            "id": level.id,
            "model": str(self._state.model),
            "edition": self._source.name,
            "state": turns[-1]["state"] if episode.ended else ReplyState.TRUNCATED,
            "ended": episode.ended,
            "usage": dict(usage_of(turns)),
            "settings": dict(self._recorded),
        }
        if level.stepwise:
            line |= {"answer": episode.answer, "transcript": [*turns]} | episode.played_as
        else:
            line |= {key: turns[0].get(key, "") if turns else "" for key in ("reply", "reasoning")}
        self._state.store.set(INSPECT_STORE_KEY, line)


def _as_sent(settings: Settings, request: ModelEvent) -> Settings:
    """The settings with those that Inspect applied to a request, wherever it was given them."""
    config = request.config
    return replace(
        settings,
        model=request.model,
        max_tokens=config.max_tokens,
        temperature=config.temperature,
        extra=config.model_dump(include=RECORDED_CONFIG, exclude_none=True) | (config.extra_body or {}),
        system_prompt=config.system_message and f"{config.system_message}\n\n{OWN_PROMPT}",
    )


def _message(message: Record) -> ChatMessage:
    if message["role"] == "system":
        return ChatMessageSystem(content=message["content"])
    if message["role"] == "assistant":
        return ChatMessageAssistant(content=message["content"])
    content: list[Content] = [
        ContentText(text=part["text"]) if "text" in part else ContentImage(image=part["image_url"]["url"])
        for part in message["content"]
    ]
    return ChatMessageUser(content=content)


def _completion(output: ModelOutput) -> Completion:
    blocks = output.message.content if output.choices else ()
    reasoning = "\n".join(
        (each.summary or "") if each.redacted else each.reasoning
        for each in blocks
        if isinstance(each, ContentReasoning)
    )
    ending = ENDINGS.get(output.stop_reason if output.choices else "", ReplyState.COMPLETE)
    completion = Completion(output.completion, ending, reasoning or None, served_model=output.model or None)
    if not (usage := output.usage):
        return completion
    cached = (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
    return replace(completion, input_tokens=usage.input_tokens + cached, output_tokens=usage.output_tokens)


def _score(level: scoring.Level, state: TaskState) -> Score:
    """Under a solver of the user's own there is no line, and the model's last reply is judged."""
    line = state.store.get(INSPECT_STORE_KEY, {"reply": state.output.completion})
    verdict = level.judge(line["answer"]) if "answer" in line else level.judge_reply(line["reply"])
    if verdict.is_fault:
        raise RuntimeError(verdict.reason)
    details = {"status": verdict.status, "score": verdict.score, "errors": verdict.errors}
    return Score(value=payout(level, verdict), explanation=verdict.reason, metadata=details)
