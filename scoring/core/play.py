"""How people play a task. Whatever they do ends as the answer JSON that a model would give."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scoring.core.values import Record

Log = list[Any]
"""What a player has done so far in a task that unfolds step by step. It only ever grows."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Steps:
    """For a task that the server runs as it is played. Both functions may raise `InvalidAnswerError`."""

    view: Callable[[Any, Log, bool], Record]
    """Takes a level, a log and whether this is practice. Gives what the player sees next."""
    answer: Callable[[Any, Log], Record]
    """The answer that a log amounts to."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Play:
    element: str
    """The player's custom element. Its script and style sheet, in static/*/play/, bear its name."""
    setup: Callable[[Any], Record]
    """What the browser gets of a level: no more than a model's facts, and nothing of a solution."""
    tutorial: tuple[str, ...]
    """A few short steps for the first time."""
    baseline_tutorial: tuple[str, ...]
    """The same for baseline mode, where the puzzle stays still."""
    rules: tuple[str, ...] = ()
    """The exact rules for players, where the task's own speak of what only models do."""
    notes: Callable[[Any], list[str]] = lambda _: []
    """Takes a level. Gives what a player must know of the things in it, and nothing of a solution."""
    preview: Callable[[Any, Any], Record] | None = None
    """In practice, more about an answer than its verdict says. May raise `InvalidAnswerError`."""
    steps: Steps | None = None
    label: str = "one answer, no preview"
    """How the baseline was played, for the board."""
    comparable: bool = True
    """False where people get feedback or a view that uploaded runs did not, so the two are never paired."""
    fastest_seconds: float = 2
    """An answer that comes sooner was not thought about."""
