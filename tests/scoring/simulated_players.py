"""Players of known skill. Run as a module, it prints the table that docs/playing.md sums up."""

from statistics import fmean
from typing import NamedTuple

import numpy as np

from scoring.stats.human import Trial, expected_margin, human_rate


class Design(NamedTuple):
    people: int
    levels: int
    each: int
    spreads: tuple[float, float] = (1, 1)
    """The standard deviations of people's skill and of levels' ease, in log odds."""
    centre: float = 0
    uneven: bool = False
    """Whether a few people make most of the attempts, as volunteers do."""

    @property
    def true_rate(self):
        points, weights = np.polynomial.hermite_e.hermegauss(60)
        return np.average(_chance(self.centre + np.hypot(*self.spreads) * points), weights=weights)

    def play(self, random):
        """Levels go round in turn, so each is tried equally often, as on the site."""
        counts = np.full(self.people, self.each)
        if self.uneven:
            shares = random.dirichlet(np.full(self.people, 0.5))
            counts = np.minimum(1 + random.multinomial(counts.sum() - self.people, shares), self.levels)
        people = np.repeat(np.arange(self.people), counts)
        tries, levels = np.zeros(self.levels), []
        for count in counts:
            least_tried = np.argsort(tries + random.random(self.levels))[:count]
            tries[least_tried] += 1
            levels.extend(least_tried.tolist())
        skill = random.normal(self.centre, self.spreads[0], self.people)
        ease = random.normal(0, self.spreads[1], self.levels)
        passed = random.random(len(people)) < _chance(skill[people] + ease[levels])
        return list(map(Trial, people.tolist(), levels, passed.tolist()))


def _chance(log_odds):
    return 1 / (1 + np.exp(-log_odds))


def measure(design, runs):
    """How often the interval holds the true rate, and its mean half-width."""
    random, truth = np.random.default_rng(0), design.true_rate
    intervals = [human_rate(design.play(random)).interval for _ in range(runs)]
    return (
        fmean(low <= truth <= high for low, high in intervals),
        fmean((high - low) / 2 for low, high in intervals),
    )


SIZES = [(5, 500, 6), (5, 6, 6), (10, 500, 10), (30, 500, 1), (20, 40, 10), (50, 10, 10), (100, 200, 20)]
POPULATIONS = {
    "alike": {"spreads": (0, 0)},
    "typical": {},
    "people differ": {"spreads": (2, 0.5)},
    "levels differ": {"spreads": (0.5, 2)},
    "easy": {"centre": 3},
    "uneven": {"uneven": True},
}

if __name__ == "__main__":
    print("| People | Levels | Each |", " | ".join(POPULATIONS), "| Margin, forecast | Margin, measured |")
    for size in SIZES:
        found = {name: measure(Design(*size, **kind), 2000) for name, kind in POPULATIONS.items()}
        margins = (expected_margin(*size), found["typical"][1])
        cells = [*size, *(f"{held:.1%}" for held, _ in found.values()), *(f"{m * 100:.1f}" for m in margins)]
        print("|", " | ".join(map(str, cells)), "|")
