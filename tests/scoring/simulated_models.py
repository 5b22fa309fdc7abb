"""How often a headline's interval covers a known skill: `python -m tests.scoring.simulated_models`."""

import math

import numpy as np

from scoring.core.benchmarks import ARENA_SCORE, MEAN_OF_TASKS, POOLED
from scoring.stats.headline import Weights, headlines
from scoring.stats.scores import Scores

PUZZLES, GAMES, SCENES = [600, 502, 502, 610, 272], [20, 25, 20, 20, 20], [311, 127, 38, 80, 53, 29, 17]
BENCHMARKS = {
    "SimVerse": (MEAN_OF_TASKS, PUZZLES, [0] * 5),
    "SpatialWorld": (POOLED, SCENES + GAMES, [0] * 12),
    "Arena": (ARENA_SCORE, PUZZLES + GAMES, [0, 0, 0.1, 0, 0, 0.38, 0.17, 0.01, 0.02, 0.02]),
}
DESIGNS = BENCHMARKS | {
    f"{name}, lite": (formula, [min(size, max(math.ceil(size / 5), 20)) for size in sizes], chances)
    for name, (formula, sizes, chances) in BENCHMARKS.items()
}


def coverage(design, skill, trials):
    """Tasks differ in difficulty by up to three logits, and no model does worse than chance."""
    formula, sizes, chances = DESIGNS[design]
    solved = 1 / (1 + np.exp(np.linspace(-1.5, 1.5, len(sizes)) - skill))
    rates = chances + (1 - np.array(chances)) * solved
    truth, random = Weights.of(formula, sizes, chances).figure(rates), np.random.default_rng(0)

    def run(size, rate):
        passes = (random.random(size) < rate).astype(float)
        return Scores.of(passes, passes, passes * 0)

    found = headlines(formula, [list(map(run, sizes, rates)) for _ in range(trials)], chances)
    return np.mean([low <= truth <= high for _, (low, high), _ in found])


if __name__ == "__main__":
    for design in DESIGNS:
        print(design, *(f"{coverage(design, skill, 2000):.1%}" for skill in (-4, -2, 0, 2)))
