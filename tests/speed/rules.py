"""The rules alone, in CPU time."""

import time
from collections.abc import Iterator
from pathlib import Path

import scoring
from spatial_arena.batches import pose
from tests.speed import cutrope, scenes
from tests.speed.figures import Figure
from tests.speed.uploads import SIMVERSE, read_lines

PICTURED_LEVELS = 30


def figures(reference: Path) -> Iterator[Figure]:
    yield Figure("voi, an answer", _voi_milliseconds(reference), "ms", at_most=0.5)
    yield Figure("cutrope, a script", cutrope.measure(reference), "ms", at_most=4, held_to=10)
    yield Figure("All 556 golden episodes replayed", scenes.replay_seconds(reference), "s", at_most=5)
    usual, longest = scenes.step_milliseconds(reference)
    yield Figure("A step with its frame in the largest house, median", usual, "ms", at_most=15)
    yield Figure("The same, slowest", longest, "ms")
    yield Figure("Step 70 of an episode against step 1", scenes.late_step_ratio(reference), "×", at_most=1.3)
    for task in SIMVERSE:
        taken = _picture_milliseconds(reference, task)
        name, held_to = f"{task}, a level's pictures for a model", 200 if task == "cutrope" else None
        yield Figure(name, taken, "ms", at_most=30, held_to=held_to)


def _picture_milliseconds(reference: Path, task: str) -> float:
    """The mean over levels spread through the task. They are drawn by us: the dataset's own are left out."""
    first, *levels = scoring.load(reference / "data/simverse" / task)[task].values()
    levels = levels[:: len(levels) // PICTURED_LEVELS]
    for level in (first, *levels):
        level.files = {}
    pose(first)
    start = time.process_time()
    for level in levels:
        pose(level)
    return (time.process_time() - start) * 1000 / len(levels)


def _voi_milliseconds(reference: Path) -> float:
    """The mean over the conformance answers, with each level's first use included."""
    levels = scoring.load(reference / "data/simverse/voi")["voi"]
    vectors = [vector for vector in read_lines(reference / "conformance/voi.jsonl") if "answer" in vector]
    start = time.process_time()
    for vector in vectors:
        levels[vector["id"]].judge(vector["answer"])
    return (time.process_time() - start) * 1000 / len(vectors)
