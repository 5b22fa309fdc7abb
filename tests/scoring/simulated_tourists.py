"""People of known skill who take the tour. As a module, it prints the table that docs/playing.md sums up."""

from statistics import fmean
from typing import NamedTuple

import numpy as np

from scoring.stats.human import Trial, human_rate, joint_rate

LEVELS = (600, 500, 500, 600, 270, 20, 25, 20, 20, 20)
CENTRES = np.linspace(-1.5, 2, len(LEVELS))
WEIGHTS = 1 / (1 - np.linspace(0, 0.2, len(LEVELS)))  # as when each task is rescaled for chance


class Crowd(NamedTuple):
    people: int
    talent: float = 1
    """The standard deviation, in log odds, of the skill that a person brings to every task."""
    knack: float = 0.5
    """That of their skill at one task alone."""
    ease: float = 1
    shift: float = 0
    uneven: bool = False
    """Whether a third stop at some point of the tour, and a tenth play 10 more levels of one task."""

    @property
    def true_rate(self):
        points, weights = np.polynomial.hermite_e.hermegauss(60)
        spread = np.linalg.norm([self.talent, self.knack, self.ease])
        chances = _chance(CENTRES[:, None] + self.shift + spread * points)
        return np.average(np.average(chances, axis=1, weights=weights), weights=WEIGHTS)

    def play(self, random):
        """Each task's trials. Levels go round in turn, as on the site."""
        counts = np.ones((self.people, len(LEVELS)), dtype=int)
        if self.uneven:
            stops = np.where(
                random.random(self.people) < 1 / 3, random.integers(1, len(LEVELS), self.people), len(LEVELS)
            )
            counts *= random.random(counts.shape).argsort(axis=1) < stops[:, None]
            keen = np.flatnonzero(random.random(self.people) < 0.1)
            counts[keen, random.integers(len(LEVELS), size=len(keen))] += 10
        talents = random.normal(self.shift, self.talent, self.people)
        for size, centre, played in zip(LEVELS, CENTRES, counts.T, strict=True):
            people = np.repeat(np.arange(self.people), played)
            levels = np.arange(len(people)) % size
            skill = talents + random.normal(centre, self.knack, self.people)
            passed = random.random(len(people)) < _chance(
                skill[people] + random.normal(0, self.ease, size)[levels]
            )
            yield list(map(Trial, people.tolist(), levels.tolist(), passed.tolist()))


def _chance(log_odds):
    return 1 / (1 + np.exp(-log_odds))


def measure(crowd, runs):
    """How often the interval holds the true rate, and its mean half-width."""
    random, truth = np.random.default_rng(0), crowd.true_rate
    intervals = [joint_rate(list(map(human_rate, crowd.play(random))), WEIGHTS)[1] for _ in range(runs)]
    return fmean(low <= truth <= high for low, high in intervals), fmean(
        (high - low) / 2 for low, high in intervals
    )


CROWDS = {
    "alike": {"talent": 0, "knack": 0, "ease": 0},
    "typical": {},
    "people differ": {"talent": 2, "ease": 0.5},
    "levels differ": {"talent": 0.5, "ease": 2},
    "easy": {"shift": 3},
    "uneven": {"uneven": True},
}

if __name__ == "__main__":
    print("| People |", " | ".join(CROWDS), "| Margin |")
    for people in (30, 60, 200):
        found = {name: measure(Crowd(people, **kind), 1000) for name, kind in CROWDS.items()}
        cells = [people, *(f"{held:.1%}" for held, _ in found.values()), f"{found['typical'][1] * 100:.1f}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
