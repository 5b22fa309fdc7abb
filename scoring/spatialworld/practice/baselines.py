"""The built-in strategies for the practice flats."""

from random import Random

from scoring.core.task import Baseline
from scoring.core.values import Record
from scoring.spatialworld.actions.thor import DIALECT
from scoring.spatialworld.indoor import ProcThorLevel
from scoring.spatialworld.practice.planner import DONE, Planner, uses_for

FORWARD, TURNS = "Move(forward, large)", ("Rotate(left)", "Rotate(right)")
TURNING_CHANCE = 0.2


def _uses(level: ProcThorLevel) -> list[str]:
    return [action for condition in level.goal.conditions for action, _ in uses_for(condition)]


def _at_random(level: ProcThorLevel, random: Random) -> Record:
    assert level.budget
    moves = [choice.action for choice in level.controls.moves]
    return {"actions": [*random.choices(moves + _uses(level), k=level.budget - 1), DONE]}


def _wander(level: ProcThorLevel, random: Random) -> Record:
    """Trying a use on a copy of the world tells no more than whether a player would be offered it."""
    assert level.budget
    world, wanted = level.new_world(), _uses(level)
    actions: list[str] = []
    blocked = False
    while wanted and len(actions) < level.budget - 1:
        if not actions:
            action = "Tilt(down)"
        elif world.fork().act(DIALECT.parse(wanted[0])) is None:
            action = wanted.pop(0)
        else:
            action = random.choice(TURNS) if blocked or random.random() < TURNING_CHANCE else FORWARD
        blocked = world.act(DIALECT.parse(action)) is not None
        actions.append(action)
    return {"actions": [*actions, DONE]}


def _solve(level: ProcThorLevel, _random: Random) -> Record:
    return {"actions": Planner(level.new_world()).plan(level.goal.conditions)}


RANDOM = Baseline(
    "Spends its budget on random moves and on the uses that the goal names, blindly.",
    _at_random,
)
HEURISTIC = Baseline(
    "Wanders without a map, turning when blocked, and does the goal's next use whenever it is in reach.",
    _wander,
)
SOLVER = Baseline(
    "Uses the flat's map, which no model is given, to plan a short walk to each part of the goal in turn.",
    _solve,
)
