"""cutrope: write a script that cuts ropes, pops bubbles and more, so that a candy reaches its target."""

from scoring.core.benchmarks import SIMVERSE
from scoring.core.task import Baseline, Practice, Task
from scoring.cutrope.engine.masses import load_kernels
from scoring.cutrope.level import LAYOUT_FIELD, CutropeLevel
from scoring.cutrope.play import PLAY
from scoring.cutrope.practice import baselines
from scoring.cutrope.practice.generate import STORED_COUNT, generate, generate_one
from scoring.cutrope.rules import RULES, write_answer

TASK = Task(
    name="cutrope",
    title="Cut the rope",
    benchmark=SIMVERSE,
    summary="Time the cuts, pops and puffs that swing a candy past three stars and into a mouth.",
    rules=RULES,
    rules_version=1,
    read=CutropeLevel,
    signature=frozenset({LAYOUT_FIELD}),
    answer_example=write_answer("cut_rope 0\ncut_rope 1 when candy_x > 1000"),
    facets={"mechanic": "Main mechanic", "grabs": "Grabs"},
    score_meaning="a third for each star on a win, and at least a third",
    caveat="Any win passes, even with no stars. A moving star is collected at one fixed place.",
    cost_ms=8,
    warm_up=load_kernels,
    viewer="cutrope-replay",
    play=PLAY,
    practice=Practice(
        version=1,
        count=STORED_COUNT,
        generate=generate,
        generate_one=generate_one,
        random=Baseline(
            "Works each rope and device once, in a random order and after random waits.",
            lambda level, random: write_answer(baselines.random_script(level.initial_world, random)),
        ),
        heuristic=Baseline(
            "Swings from the rope nearest the target, and lets go a third of the way there.",
            lambda level, _: write_answer(baselines.aimed_script(level.initial_world)),
        ),
        solver=Baseline(
            "Searches in the simulator for three stars. Levels that it could not solve were left out.",
            lambda level, _: write_answer(baselines.solved_script(level.layout)),
        ),
    ),
)
