"""Searching the arm's poses: for one that passes, and for how often a blind guess does."""

from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from scoring.lamp.arm import Arm, Box

CHANCE_SAMPLES = 4_000
SEARCH_SAMPLES = 5_000
SEARCH_ROUNDS = 200

Points = NDArray[np.complex128]


def find_pose(arm: Arm) -> list[int] | None:
    """Angles that pass. Sampling in bulk proposes them, and the exact rules have the last word."""
    generator = np.random.default_rng(0)
    for _ in range(SEARCH_ROUNDS):
        for angles in _likely_passes(arm, generator, SEARCH_SAMPLES):
            if arm.pose(angles).solved:
                return angles
    return None


def random_pass_rate(arm: Arm) -> float:
    """A seeded estimate. It is rough for one level, and close in the mean over a task."""
    generator = np.random.default_rng(abs(hash(arm.target)))
    return len(_likely_passes(arm, generator, CHANCE_SAMPLES)) / CHANCE_SAMPLES


def random_pose(arm: Arm, random: Random) -> list[int]:
    return [random.choice(arm.angles) for _ in arm.lengths]


def aimed_pose(arm: Arm) -> list[int]:
    """Point each rod in turn at the target, with no thought for walls."""
    tip, target, angles = complex(*arm.base), complex(*arm.target), []
    for length in arm.lengths:
        tips = tip + length * _directions(arm)
        best = int(np.abs(tips - target).argmin())
        tip = tips[best]
        angles.append(arm.angles[best])
    return angles


def _directions(arm: Arm) -> Points:
    return np.exp(1j * np.radians(arm.angles), dtype=np.complex128)


def _likely_passes(arm: Arm, generator: np.random.Generator, samples: int) -> list[list[int]]:
    """The random poses that pass, but for the rounding that the rules apply at a wall's very edge."""
    choices = generator.integers(len(arm.angles), size=(len(arm.lengths), samples))
    rods = _directions(arm)[choices] * np.array(arm.lengths)[:, None]
    base = complex(*arm.base)
    lit = np.abs(base + rods.sum(axis=0) - complex(*arm.target)) <= arm.light_radius
    joints = np.cumsum(np.vstack([np.full(lit.sum(), base), rods[:, lit]]), axis=0)
    clear = np.ones(lit.sum(), dtype=bool)
    for start, end in pairwise(joints):
        for box in (part for wall in arm.walls for part in wall.parts):
            clear &= ~_touching(start, end, box)
    angles: list[list[int]] = np.array(arm.angles)[choices[:, lit][:, clear]].T.tolist()
    return angles


def _touching(start: Points, end: Points, box: Box) -> NDArray[np.bool_]:
    """The separating-axis test, for many rods at once."""
    half_width, half_height = (box.right - box.left) / 2, (box.top - box.bottom) / 2
    half = (end - start) / 2
    offset = start + half - complex(box.left + half_width, box.bottom + half_height)
    run, rise = np.abs(half.real), np.abs(half.imag)
    return (
        (np.abs(offset.real) <= half_width + run)
        & (np.abs(offset.imag) <= half_height + rise)
        & (np.abs((offset * half.conj()).imag) <= half_width * rise + half_height * run)
    )
