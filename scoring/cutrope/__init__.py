"""cutrope: write a script that cuts ropes, pops bubbles and more, so that a candy reaches its target."""

from scoring.benchmarks import SIMVERSE
from scoring.cutrope.engine.masses import load_kernels
from scoring.cutrope.level import LAYOUT_FIELD, CutropeLevel
from scoring.cutrope.rules import RULES, write_answer
from scoring.task import Task

TASK = Task(
    name="cutrope",
    title="Cut the rope",
    benchmark=SIMVERSE,
    summary="Script the cuts, pops and puffs that swing a candy past three stars and into a mouth.",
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
)
