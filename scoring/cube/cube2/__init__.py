"""cube2: roll a cube until a wanted face is on top, turned the wanted way."""

from scoring.core.benchmarks import SIMVERSE
from scoring.core.task import Baseline, Practice, Task
from scoring.cube.cube2.generate import generate, generate_one
from scoring.cube.cube2.level import Cube2Level
from scoring.cube.cube2.play import PLAY
from scoring.cube.cube2.rules import RULES, write_answer
from scoring.cube.cube2.solve import random_route, route_to_pattern

TASK = Task(
    name="cube2",
    title="Cube rolls",
    benchmark=SIMVERSE,
    summary="Roll a cube until the wanted face is on top, turned the wanted way.",
    rules=RULES,
    rules_version=1,
    read=Cube2Level,
    signature=frozenset({"initialCube", "targetTopFace"}),
    answer_example=write_answer("NEE"),
    facets={"shortest": "Shortest solution, in rolls", "tier": "Tier"},
    score_meaning="1 for a pass, else 0",
    chance="a random final orientation",
    caveat=(
        "SimVerse draws the cube as a net but measures its side faces standing upright, so a model that "
        "folds the published picture flawlessly fails about half of SimVerse’s levels."
    ),
    cost_ms=0.1,
    twin="cube1",
    play=PLAY,
    practice=Practice(
        version=1,
        count=100,
        generate=generate,
        generate_one=generate_one,
        random=Baseline(
            "Rolls to one of the 24 orientations at random.",
            lambda _, random: write_answer(random_route(random)),
        ),
        heuristic=Baseline(
            "Takes the shortest way to the target’s pattern, ignoring its rotation.",
            lambda level, _: write_answer(route_to_pattern(level.cube, level.target)),
        ),
        solver=Baseline(
            "Searches the 24 orientations, nearest first.",
            lambda level, _: write_answer(next(iter(level.routes), "")),
        ),
    ),
)
