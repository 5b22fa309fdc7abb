"""Household tasks of our own, in flats of our own."""

from scoring.core.task import Practice
from scoring.spatialworld.practice import baselines
from scoring.spatialworld.practice.generate import generate

PRACTICE = Practice(
    version=1,
    count=40,
    generate=generate,
    random=baselines.RANDOM,
    heuristic=baselines.HEURISTIC,
    solver=baselines.SOLVER,
)
