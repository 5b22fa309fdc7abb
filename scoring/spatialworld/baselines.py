"""The built-in strategies for the published scenes. They see only what a model is offered at each step."""

from collections.abc import Callable
from random import Random
from typing import Any

from scoring.core.task import Baseline
from scoring.core.values import Record
from scoring.spatialworld.play.controls import ENDINGS
from scoring.spatialworld.play.episode import SceneEpisode
from scoring.spatialworld.play.level import SceneLevel

DONE, GIVE_UP = (choice.action for choice in ENDINGS)
TURNING_CHANCE = 0.2

Policy = Callable[[SceneEpisode[Any], Random], str]


def _playing(policy: Policy) -> Callable[[SceneLevel[Any], Random], Record]:
    def answer(level: SceneLevel[Any], random: Random) -> Record:
        if level.page.cannot_play:
            return {"actions": [GIVE_UP]}
        episode = level.start()
        while not episode.ended:
            episode.step(DONE if episode.steps_used + 1 == episode.budget else policy(episode, random))
        return episode.answer

    return answer


def _at_random(episode: SceneEpisode[Any], random: Random) -> str:
    return random.choice([move.action for move in episode.level.moves if move.kind != "end"])


def _wander(episode: SceneEpisode[Any], random: Random) -> str:
    instruction, tried = episode.level.instruction.lower(), {step.action for step in episode.steps}
    named = (thing for thing in episode.observe(images=False).objects if thing.label.lower() in instruction)
    if untried := [use.action for thing in named for use in thing.choices if use.action not in tried]:
        return untried[0]
    is_blocked = any(step.failure for step in episode.steps[-1:])
    turns = [move.action for move in episode.level.moves if move.kind == "turn"]
    if turns and (is_blocked or random.random() < TURNING_CHANCE):
        return random.choice(turns)
    return episode.level.moves[0].action


BASELINES = {
    "Random": Baseline(
        "Spends its budget on random moves, and then says that it is done.", _playing(_at_random)
    ),
    "Heuristic": Baseline(
        "Wanders without a map, turning when blocked, and tries each use of what its instruction names.",
        _playing(_wander),
    ),
}
