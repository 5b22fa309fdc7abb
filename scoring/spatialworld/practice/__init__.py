"""Household tasks of our own, in flats of our own."""

from scoring.core.task import Practice
from scoring.spatialworld.practice import baselines
from scoring.spatialworld.practice.generate import generate, generate_one

PRACTICE = Practice(
    version=1,
    count=40,
    generate=generate,
    generate_one=generate_one,
    random=baselines.RANDOM,
    heuristic=baselines.HEURISTIC,
    solver=baselines.SOLVER,
)
