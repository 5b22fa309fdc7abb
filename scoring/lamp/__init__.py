"""lamp: pose a jointed arm so that its bulb lights a target."""

from scoring.core.benchmarks import SIMVERSE
from scoring.core.task import Baseline, Practice, Task
from scoring.lamp.generate import generate, generate_one
from scoring.lamp.level import LampLevel
from scoring.lamp.play import PLAY
from scoring.lamp.rules import RULES, write_answer
from scoring.lamp.solve import aimed_pose, find_pose, random_pose

TASK = Task(
    name="lamp",
    title="Lamp",
    benchmark=SIMVERSE,
    summary="Pose a jointed arm so that its bulb lights the target and no rod touches a wall.",
    rules=RULES,
    rules_version=1,
    read=LampLevel,
    signature=frozenset({"arm", "armBaseOffset"}),
    answer_example=write_answer([30, -45]),
    facets={"rods": "Rods", "walls": "Walls"},
    score_meaning="1 for a pass, else 0",
    chance="a random pose",
    caveat="A few hundred random tries solve a typical level, so a model that runs code can solve all.",
    play=PLAY,
    practice=Practice(
        version=1,
        count=100,
        generate=generate,
        generate_one=generate_one,
        random=Baseline(
            "Gives every rod a random angle.",
            lambda level, random: write_answer(random_pose(level.arm, random)),
        ),
        heuristic=Baseline(
            "Points each rod in turn at the target, ignoring the walls.",
            lambda level, _: write_answer(aimed_pose(level.arm)),
        ),
        solver=Baseline(
            "Samples poses until one passes.",
            lambda level, _: write_answer(find_pose(level.arm) or []),
        ),
    ),
)
