"""Every task as a Gymnasium environment. Importing this registers `SpatialArena/<task>-v0`."""

import os
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import scoring
from scoring import CannotPlayError, Episode, InputError, Level, Problem
from scoring.core.episode import MAX_INVALID_ACTIONS
from scoring.core.values import Record, quoted
from spatial_arena.training import decoded, payout

Pixels = NDArray[np.uint8]
SAMPLE_LENGTH = 64
SAMPLE_SIZE = (8, 8, 3)


class AnyText(spaces.Text):
    """Text of any length, in any alphabet. Only its samples are short and plain."""

    def __init__(self) -> None:
        super().__init__(SAMPLE_LENGTH)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class Pictures(spaces.Space[tuple[Pixels, ...]]):
    """A tuple of RGB arrays. Their number and sizes differ from level to level, which no `Box` allows."""

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> tuple[Pixels, ...]:
        return (self.np_random.integers(256, size=SAMPLE_SIZE, dtype=np.uint8),)

    def contains(self, x: Any) -> bool:
        return isinstance(x, tuple) and all(
            isinstance(each, np.ndarray) and each.dtype == np.uint8 and each.shape[2:] == (3,) for each in x
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pictures)


class ArenaEnv(gymnasium.Env[Record, object]):
    """One task's episodes. An observation has `text` and `images`, and an action is a model's whole reply.

    Each `reset` generates a level, at `difficulty` or else at a random one. With `data`, which is a `Dataset`
    or what `scoring.load` takes, it draws one of those levels instead. The last step alone has a reward.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}
    episode: Episode[Any]
    """The one in play, with its `level` and `answer`."""

    def __init__(
        self,
        task: str,
        *,
        data: str | os.PathLike[str] | scoring.Dataset | None = None,
        scenes: str | os.PathLike[str] | None = None,
        reach: float = 1.0,
        difficulty: float | None = None,
        partial_credit: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if data is None and not scoring.TASKS[task].practice:
            raise InputError(Problem(f"{task} has no generator, so give its dataset as `data`."))
        if data is not None and difficulty is not None:
            raise InputError(Problem("`difficulty` is for generated levels, so it does not go with `data`."))
        if isinstance(data, str | os.PathLike):
            data = scoring.load(data, scenes, reach, tasks=[task])
        self._levels = None if data is None else _playable(task, data.get(task, {}))
        self._task, self._reach, self._difficulty = scoring.TASKS[task], reach, difficulty
        self._partial_credit, self.render_mode = partial_credit, render_mode
        self.observation_space = spaces.Dict(text=AnyText(), images=Pictures())
        self.action_space = AnyText()

    def reset(self, *, seed: int | None = None, options: Record | None = None) -> tuple[Record, Record]:
        """Start an episode. With `data`, `options={"id": ...}` chooses its level."""
        super().reset(seed=seed)
        self.episode = self._next_level((options or {}).get("id")).start()
        self._seen = self.episode.observe()
        return self._observation(), {"id": self.episode.level.id}

    def step(self, action: object) -> tuple[Record, float, bool, bool, Record]:
        """Take a reply, or any other JSON value as the action itself. Running out of steps truncates."""
        episode = self.episode
        if episode.ended:  # or its reward could be collected again
            raise gymnasium.error.ResetNeeded("The episode has ended. Call reset() to start another.")
        report = episode.step_reply(action) if isinstance(action, str) else episode.step(action)
        if episode.level.stepwise:  # a puzzle looks the same afterwards, and drawing is most of the cost
            self._seen = episode.observe()
        info = {"id": episode.level.id, "taken": report.taken, "failure": report.failure}
        if not (verdict := episode.verdict):
            return self._observation(), 0.0, False, False, info
        invalid_actions = len(episode.steps) - episode.steps_used
        is_spent = episode.steps_used >= episode.budget or invalid_actions >= MAX_INVALID_ACTIONS
        truncated = episode.level.stepwise and is_spent and not verdict.passed
        info |= {"status": str(verdict.status), "score": verdict.score, "reason": verdict.reason}
        paid = payout(episode.level, verdict, partial_credit=self._partial_credit)
        return self._observation(), paid, not truncated, truncated, info

    def render(self) -> Any:
        """The first of the pictures that the player now sees, as an array."""
        return self._observation()["images"][0] if self.render_mode else None

    def _next_level(self, level_id: str | None) -> Level:
        if level_id is not None:
            if not self._levels or level_id not in self._levels:
                raise InputError(Problem(f"`data` has no level {quoted(level_id)} that can be played."))
            return self._levels[level_id]
        if self._levels:
            return [*self._levels.values()][self.np_random.integers(len(self._levels))]
        seed, drawn = int(self.np_random.integers(2**53)), self.np_random.random()
        level = scoring.generate(
            self._task.name, seed, drawn if self._difficulty is None else self._difficulty
        )
        return self._task.in_scenes(level, None, self._reach) if self._task.in_scenes else level

    def _observation(self) -> Record:
        images = tuple(np.array(decoded(image)) for image in self._seen.images)
        return {"text": self._seen.text, "images": images}


def _playable(task: str, levels: Mapping[str, Level]) -> dict[str, Level]:
    """The ranked levels that can be started. Raises `InputError` with the reason if there is none."""
    found: dict[str, Level] = {}
    reason = ""
    for level in levels.values():
        try:
            level.start()
        except CannotPlayError as obstacle:
            reason = str(obstacle)
        else:
            if not level.unranked_reason:
                found[level.id] = level
    if not found:
        raise InputError(Problem(f"`data` has no {task} level that can be played. {reason}".strip()))
    return found


for _name in scoring.TASKS:
    gymnasium.register(f"SpatialArena/{_name}-v0", f"{__name__}:ArenaEnv", kwargs={"task": _name})
