"""From a game's rules, generator and controls to its `Task`."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from random import Random
from typing import Any

from scoring.core.benchmarks import SPATIALWORLD
from scoring.core.task import Baseline, Practice, Task, practice_id
from scoring.core.values import Record
from scoring.games.episode import PROTOCOL
from scoring.games.level import GameLevel

PRACTICE_LEVELS = 40
HARDER_ON_REJECTION = 0.005
"""There are only so many easy levels, so each one that is rejected makes the next try a little harder."""
CAVEAT = (
    "A list of actions made with sight of the level is trivial; only turn-by-turn play compares "
    "with the paper."
)

Design = Callable[[Random, float], object]
"""Takes a difficulty from 0 to 1, and gives a level's design, which may be unfit."""


def game_task(
    game: type[GameLevel[Any]], *, design: Design, heuristic: Baseline, caveat: str = "", **own: Any
) -> Task:
    own.setdefault("score_meaning", "1 for a win, else 0")
    return Task(
        name=game.task,
        benchmark=SPATIALWORLD,
        rules_version=1,
        read=game,
        signature=frozenset({"id", game.task}),
        facets={"size": "Size", "category": "Category"},
        chance="uniformly random actions",
        caveat=f"{caveat} {CAVEAT}".strip(),
        cost_ms=2,
        viewer="episode-replay",
        played_protocol=PROTOCOL,
        practice=Practice(
            version=1,
            count=PRACTICE_LEVELS,
            generate=partial(generate, game, design),
            generate_one=partial(generate_one, game, design),
            random=Baseline(
                "Spends every step on a random action.",
                lambda level, random: {"actions": random.choices(level.actions, k=level.cap)},
            ),
            heuristic=heuristic,
            solver=Baseline(
                "Searches for a shortest solution with full knowledge of the level, which no model is given.",
                lambda level, _: {"actions": level.shortest},
            ),
        ),
        **own,
    )


def generate(game: type[GameLevel[Any]], design: Design, seed: str, count: int) -> list[Record]:
    """Distinct levels of every difficulty, in the order of their shortest solutions."""
    levels: dict[Hashable, GameLevel[Any]] = {}
    for index in range(count):
        tries = _fit_levels(game, design, f"{seed}/{game.task}/{index}", index / max(count - 1, 1))
        level = next(level for level in tries if level.fingerprint not in levels)
        levels[level.fingerprint] = level
    graded = sorted(levels.values(), key=lambda level: len(level.shortest))
    return [level.record | {"id": practice_id(game.task, index)} for index, level in enumerate(graded)]


def generate_one(game: type[GameLevel[Any]], design: Design, seed: str, difficulty: float) -> Record:
    return next(_fit_levels(game, design, f"{seed}/{game.task}", difficulty)).record


def _fit_levels(
    game: type[GameLevel[Any]], design: Design, seed: str, difficulty: float
) -> Iterator[GameLevel[Any]]:
    """Levels without end that can be won in half the cap."""
    random = Random(seed)
    while True:
        if drawn := design(random, min(difficulty, 1)):
            level = game({"id": practice_id(game.task, 0), game.task: drawn})
            if 0 < len(level.shortest) <= game.cap // 2:
                yield level
        difficulty += HARDER_ON_REJECTION
