"""Fresh puzzles as a training set, and the reward for replies to them, in the shapes that TRL takes."""

import io
import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

import PIL.Image

import scoring
from scoring import InputError, Level, Metric, Problem, Verdict
from scoring.core.episode import Image
from scoring.core.values import Record, counted, quoted

LEVELS_KEPT = 256  # A trainer samples many replies to one level in a row.


def training_rows(
    task: str, count: int, seed: int | str = 0, *, difficulty: float | None = None
) -> list[Record]:
    """So many fresh puzzles, each with its `prompt` as chat messages, its `images` and what `reward` needs.

    Difficulties are spread evenly at random, unless one is given. A larger count only adds rows.
    `scoring.generate(row["task"], row["seed"], row["difficulty"])` gives a row's level.
    Raises `InputError` for a task that has no generator or is played step by step.
    """
    if count < 0:
        raise InputError(Problem(f"The count cannot be {count}."))
    random, rows = Random(f"training/{task}/{seed}"), []
    for _ in range(count):
        level_seed, drawn = random.getrandbits(53), round(random.random(), 3)  # exact in any JSON reader
        rows.append(_row(task, level_seed, drawn if difficulty is None else difficulty))
    return rows


def _row(task: str, seed: int, difficulty: float) -> Record:
    level = scoring.generate(task, seed, difficulty)
    if level.stepwise:
        raise InputError(Problem(f"{task} is played step by step, so train on it with spatial_arena.gym."))
    seen = level.start().observe()
    return {
        "prompt": [
            {"role": "system", "content": seen.prompt.system},
            {"role": "user", "content": seen.prompt.user},
        ],
        "images": [decoded(image) for image in seen.images],
        "task": task,
        "id": level.id,
        "seed": seed,
        "difficulty": difficulty,
        "record": json.dumps(level.record),  # as text, because Arrow pads objects with each other's keys
    }


def decoded(image: Image) -> PIL.Image.Image:
    return PIL.Image.open(io.BytesIO(image.content)).convert("RGB")


def reward(
    completions: Sequence[object],
    *,
    task: Sequence[str],
    record: Sequence[str],
    partial_credit: bool = False,
    **other_columns: object,
) -> list[float]:
    """1 for each completion that solves its level, and else 0. With `partial_credit`, its verdict's score.

    A completion is text, or chat messages, of which the assistant's last counts. `task` and `record` are
    those columns of `training_rows`, with one value for each completion.
    """
    if not len(completions) == len(task) == len(record):
        message = f"There are {counted(len(completions), 'completion')}, so `task` and `record` must each be "
        raise InputError(Problem(message + "a list of as many values."))
    levels = map(_level, task, record)
    return [
        payout(level, level.judge_reply(_reply_in(completion)), partial_credit=partial_credit)
        for level, completion in zip(levels, completions, strict=True)
    ]


def payout(level: Level, verdict: Verdict, *, partial_credit: bool = False) -> float:
    """What a verdict adds to the figure by which its task is ranked, or with `partial_credit`, its score."""
    by_score = partial_credit or scoring.TASKS[level.task].metric is Metric.MEAN_SCORE
    return float(verdict.score if by_score else verdict.passed)


@lru_cache(LEVELS_KEPT)
def _level(task: str, record: str) -> Level:
    return scoring.TASKS[task].read(json.loads(record))


def _reply_in(completion: Any) -> str:
    """An unknown shape is an error, since paying 0 for it would quietly waste a whole training run."""
    if isinstance(completion, str):
        return completion
    messages = completion if isinstance(completion, list | tuple) else [completion]
    if not all(isinstance(each, Mapping) and "role" in each for each in messages):
        raise InputError(Problem(f"A completion must be text or chat messages, not {quoted(completion)}."))
    said = [each.get("content") for each in messages if each["role"] == "assistant"]
    content = said[-1] if said else None
    if isinstance(content, list):
        return "".join(block["text"] for block in content if block.get("type") == "text")
    return _reply_in(content or "")
