"""SpatialWorld: embodied tasks in seven environments, judged from an episode's actions and final state."""

from typing import Any

from scoring.core.benchmarks import SPATIALWORLD
from scoring.core.task import Task
from scoring.spatialworld import indoor, outdoor
from scoring.spatialworld.baselines import BASELINES
from scoring.spatialworld.play.level import SceneLevel
from scoring.spatialworld.play.steps import INDOOR_PLAY, OUTDOOR_PLAY
from scoring.spatialworld.practice import PRACTICE

_FACETS = {"category": "Category", "task_type": "Task type"}
_TWO_AGENTS = {"ai2thor": "multi-ai2thor", "procthor": "multi-procthor"}
_TWINS = _TWO_AGENTS | {pair: solo for solo, pair in _TWO_AGENTS.items()}

_STEPS = (
    "The agent sees through its own camera and takes one action a step. A failed action costs a step too."
)
_BUDGET = "The budget is 10 steps, plus twice the golden actions before their ending."
_ENDING = (
    "The episode must end with DONE within the budget. FAIL, or an action that does not parse, loses it."
)
_CONDITIONS = "The goal's conditions are checked when the episode ends. There is no partial credit."
_HOUSEHOLD_RULES = (_STEPS, _BUDGET, _ENDING, _CONDITIONS)

_REACH = "The benchmark's settings give some models a reach of 1 m and others 1.5 m."

_FRIDGE_STATE = {
    "objects": [{"objectId": "Fridge|1", "objectType": "Fridge", "isOpen": True}],
    "inventoryObjects": [],
}
_THOR_ANSWER = {
    "actions": ["Move(forward, large)", "ChangeState(Fridge, open)", "EndTask(DONE)"],
    "final_state": _FRIDGE_STATE,
}
_TWO_AGENT_ANSWER = {
    "actions": [{"agent": 1, "action": "ChangeState(Fridge, open)"}, {"agent": 2, "action": "EndTask(DONE)"}],
    "final_state": _FRIDGE_STATE,
}


def _task(level: type[SceneLevel[Any]], *, facets: dict[str, str] = _FACETS, **own: Any) -> Task:
    return Task(
        name=level.task,
        benchmark=SPATIALWORLD,
        rules_version=1 if level is outdoor.EmbodiedCityLevel else 2,
        read=level,
        in_scenes=SceneLevel.configured,
        facets=facets,
        score_meaning="1 for a success, else 0",
        uses_reach=level.uses_reach,
        cost_ms=2,
        play=OUTDOOR_PLAY if issubclass(level, outdoor.CityLevel) else INDOOR_PLAY,
        baselines=BASELINES,
        played_protocol="schematic",
        viewer="episode-replay",
        twin=_TWINS.get(level.task, ""),
        **own,
    )


TASKS = [
    _task(
        indoor.Ai2ThorLevel,
        title="AI2-THOR",
        summary="Fetch, cook, clean and tidy within one room.",
        rules=_HOUSEHOLD_RULES,
        answer_example=_THOR_ANSWER,
        caveat=f"The harness as published fails every episode, so each run used a patched one. {_REACH}",
    ),
    _task(
        indoor.ProcThorLevel,
        title="ProcTHOR",
        summary="Find things and carry them from room to room of a generated house.",
        rules=_HOUSEHOLD_RULES,
        answer_example={"actions": _THOR_ANSWER["actions"], "success": True},
        caveat=f"The harness's tracker can record a real success as a failure; its logs are right. {_REACH}",
        practice=PRACTICE,
        signature=frozenset({"own_scene"}),  # an exported edition of our flats
    ),
    _task(
        indoor.VirtualHomeLevel,
        title="VirtualHome",
        summary="Work the switches, doors and appliances of a flat.",
        rules=(*_HOUSEHOLD_RULES, "Once the agent has handled an object, no other of its type counts."),
        answer_example={
            "actions": ["Rotate(left)", "ChangeState(tv, on)", "EndTask(DONE)"],
            "final_state": {
                "character_id": 1,
                "nodes": [{"id": 7, "class_name": "tv", "states": ["ON"]}],
                "edges": [],
                "bound_instances": {"tv": 7},
            },
        },
        caveat="A few goals ask only that some lamp or switch is off, so DONE alone may pass them.",
    ),
    _task(
        outdoor.CarlaLevel,
        title="CARLA",
        summary="Walk or drive through a town to the place in a picture.",
        rules=(
            _STEPS,
            _BUDGET,
            _ENDING,
            "The agent must end within 3, 5 or 10 m of the goal, as the task says. Collisions do not count.",
        ),
        answer_example={
            "actions": ["Rotate(left, large)", "Move(forward, large)", "EndTask(DONE)"],
            "final_state": {"position": {"x": 12.5, "y": -40.0, "z": 1.0}},
        },
        caveat=(
            "As published, the benchmark's harness fails every waypoint task and allows 8 m on all others, "
            "so a reported verdict can differ from a checked one either way."
        ),
        facets={**_FACETS, "executor": "Executor"},
    ),
    _task(
        outdoor.EmbodiedCityLevel,
        title="EmbodiedCity",
        summary="Fly a drone to a place in a city, from a description of it.",
        rules=(
            "The drone moves 2.5, 5 or 10 m a step along any of its axes, or turns by 30° or 90°.",
            "The budget is 10 steps, plus twice the rows of the golden trajectory.",
            "The episode must end with done within the budget, less than 5 m from the goal. Height counts.",
        ),
        answer_example={"actions": [{"action": "forward", "granularity": "large"}, {"action": "done"}]},
        caveat="A replay lacks the drone's drift, so a verdict within 0.75 m of the limit can differ.",
    ),
    _task(
        indoor.MultiAi2ThorLevel,
        title="AI2-THOR, two agents",
        summary="Two agents share a chore within one room.",
        rules=(_STEPS, "Both agents share a budget of twice (10 + the golden steps).", _ENDING, _CONDITIONS),
        answer_example=_TWO_AGENT_ANSWER,
        caveat=f"As published, the benchmark's harness never lets the second agent act. {_REACH}",
    ),
    _task(
        indoor.MultiProcThorLevel,
        title="ProcTHOR, two agents",
        summary="Two agents share a chore across the rooms of a generated house.",
        rules=(
            "The agents take turns, and each has a budget of 10 + the golden steps.",
            "DONE is not required: FAIL, or an action that does not parse, stops only the agent concerned.",
            _CONDITIONS,
        ),
        answer_example=_TWO_AGENT_ANSWER,
        caveat="The harness sees only one agent's hand, so it fails goals that need two objects held.",
    ),
]
