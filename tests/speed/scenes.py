"""How well and how fast the world models replay: `python -m tests.speed.scenes REFERENCE_FOLDER`."""

import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, TypeAlias

import scoring
from scoring.core.values import Record
from scoring.spatialworld.scenes.record import forget_built_scenes

TASKS = ("ai2thor", "procthor", "virtualhome", "carla")
GOLDEN = "Golden"

Change: TypeAlias = Callable[[scoring.SceneLevel[Any], list[str]], list[str]]
Table: TypeAlias = dict[str, dict[str, tuple[int, int]]]


def _dropping_moves(how_many: Callable[[int], int]) -> Change:
    def change(level: scoring.SceneLevel[Any], actions: list[str]) -> list[str]:
        moves = [index for index, action in enumerate(actions) if level.dialect.read(action).metres]
        dropped = Random(level.id).sample(moves, min(how_many(len(moves)), len(moves)))
        return [action for index, action in enumerate(actions) if index not in dropped]

    return change


def _reverse_turns(level: scoring.SceneLevel[Any], actions: list[str]) -> list[str]:
    """A sequence that only ever turns about is left as it is, since reversing its turns breaks nothing."""
    other = {"Left": "Right", "Right": "Left"}
    turn = re.compile("(Rotate|Turn)(Left|Right)")
    heading, differs = 0.0, False
    for action in map(level.dialect.read, actions[:-1]):
        if found := turn.search(action.name):
            heading += (action.degrees or 90) * (1 if found[2] == "Right" else -1)
        else:
            differs |= heading % 180 != 0
    if not differs and heading % 180 == 0:
        return actions
    return [turn.sub(lambda found: found[1] + other[found[2]], action) for action in actions]


def _drop_last_use(level: scoring.SceneLevel[Any], actions: list[str]) -> list[str]:
    uses = [index for index, action in enumerate(actions) if level.dialect.read(action).objects]
    return [action for index, action in enumerate(actions) if index not in uses[-1:]]


CHANGES: dict[str, Change] = {
    "No actions": lambda _level, actions: actions[-1:],
    "All moves dropped": _dropping_moves(lambda count: count),
    "Half the moves dropped": _dropping_moves(lambda count: (count + 1) // 2),
    "One move dropped": _dropping_moves(lambda _count: 1),
    "Turns reversed": _reverse_turns,
    "Last use dropped": _drop_last_use,
}


def agreement(reference: Path, reach: float = 1.0) -> Table:
    """Passes and tries by platform: the golden sequences, then those that pass, broken in six ways."""
    passes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    tries: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for level in _levels(reference, reach):
        row, golden = (
            f"{level.task} {level.facets().get('executor', '')}".strip().lower(),
            level.golden_actions,
        )
        broken = {name: change(level, golden) for name, change in CHANGES.items()} if level.solution() else {}
        for name, actions in {GOLDEN: golden, **broken}.items():
            if name == GOLDEN or actions != golden:
                tries[row][name] += 1
                passes[row][name] += level.judge({"actions": actions}).passed
    return {
        row: {name: (passes[row][name], tries[row][name]) for name in (GOLDEN, *CHANGES)} for row in tries
    }


def replay_seconds(reference: Path) -> float:
    """CPU seconds to judge all 556 golden sequences, building each scene from its stored record."""
    levels = _levels(reference)
    forget_built_scenes()
    start = time.process_time()
    for level in levels:
        level.judge(level.golden_answer())
    return time.process_time() - start


def step_milliseconds(reference: Path) -> tuple[float, float]:
    """The median and the longest CPU time of a step with its frame, on golden paths in the largest house."""
    scenes = _scenes(reference)
    houses = [level for level in _levels(reference) if level.task == "procthor"]
    largest = max(
        (level.scene_key or "" for level in houses), key=lambda key: len(scenes[key]["scene"]["things"])
    )
    levels = [level for level in houses if level.scene_key == largest]
    levels[0].start().observe()  # loads the renderer
    episodes = ((level.start(), level.golden_actions[:-1]) for level in levels)
    times = [_step(episode, action) for episode, actions in episodes for action in actions]
    return median(times), max(times)


def late_step_ratio(reference: Path) -> float:
    """The CPU time of step 70 over that of step 1, without frames. Both turn to the same view."""
    houses = (level for level in _levels(reference) if level.task == "procthor")
    level = max(houses, key=lambda level: level.budget or 0)
    first, late = [], []
    for _ in range(50):
        first.append(_step(level.start(), "Rotate(left)", images=False))
        episode = level.start().play(["Move(forward, 0)", *["Rotate(left)"] * 68])
        late.append(_step(episode, "Rotate(left)", images=False))
    return median(late) / median(first)


def _step(episode: scoring.Episode[Any], action: str, *, images: bool = True) -> float:
    start = time.process_time()
    if not episode.step(action).taken or len(episode.observe(images=images).images) != images:
        raise RuntimeError("The step was not played.")
    return (time.process_time() - start) * 1000


@cache
def _scenes(reference: Path) -> dict[str, Record]:
    return scoring.load_scenes(reference / "data/scenes")


def _levels(reference: Path, reach: float = 1.0) -> list[scoring.SceneLevel[Any]]:
    data = scoring.load(reference / "data/spatialworld", scenes=_scenes(reference), reach=reach)
    return [level for task in TASKS for level in data[task].values() if isinstance(level, scoring.SceneLevel)]


def as_markdown(table: Table) -> str:
    rows = [["Platform", GOLDEN, *CHANGES], ["---", *["--:"] * (1 + len(CHANGES))]]
    for platform, cells in table.items():
        rows.append([platform, *(f"{passed}/{tried}" if tried else "" for passed, tried in cells.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for metres in (1.0, 1.5):
        print(f"Reach {metres} m\n\n{as_markdown(agreement(folder, metres))}\n")
    print(f"{replay_seconds(folder):.2f} s for all golden replays")
    print("{:.0f} ms a step with its frame, and {:.0f} ms at most".format(*step_milliseconds(folder)))
