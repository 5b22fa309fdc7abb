"""The inner loops, compiled by numba. Importing this module is slow, so `masses` does it on first use.

No `fastmath`: it would reorder the arithmetic, and a last bit can decide a run.
"""

import math

import numpy as np
from numpy.typing import NDArray

from scoring.core.compiled import compiled
from scoring.cutrope.engine.columns import (
    LAST_X,
    LAST_Y,
    LENGTH,
    LIGHTNESS,
    OTHER,
    OWNER,
    PINNED,
    SHIFT_X,
    SHIFT_Y,
    SLACK,
    SPEED_X,
    SPEED_Y,
    WEIGHTLESS,
    X,
    Y,
)

Table = NDArray[np.float64]


@compiled("void(f8[:, ::1], i8, f8, f8)", brief=True)
def integrate(masses: Table, row: int, gravity: float, step: float) -> None:
    """One step of Verlet integration, with no damping."""
    x, y = masses[row, X], masses[row, Y]
    if math.isnan(masses[row, LAST_X]):
        masses[row, LAST_X], masses[row, LAST_Y] = x, y
    fall = 0.0 if masses[row, WEIGHTLESS] else gravity * (step * step)
    shift_x, shift_y = x - masses[row, LAST_X], (y - masses[row, LAST_Y]) + fall
    masses[row, SHIFT_X], masses[row, SHIFT_Y] = shift_x, shift_y
    masses[row, SPEED_X], masses[row, SPEED_Y] = shift_x * (1 / step), shift_y * (1 / step)
    masses[row, LAST_X], masses[row, LAST_Y] = x, y
    if not masses[row, PINNED]:
        masses[row, X], masses[row, Y] = x + shift_x, y + shift_y


@compiled("void(f8[:, ::1], f8[:, ::1], i8)", brief=True)
def relax(masses: Table, links: Table, rounds: int) -> None:
    """Bring each link in turn towards its length, `rounds` times over."""
    for _ in range(rounds):
        for link in range(len(links)):
            owner, other = np.uint32(links[link, OWNER]), np.uint32(links[link, OTHER])
            length = links[link, LENGTH]
            dx, dy = masses[other, X] - masses[owner, X], masses[other, Y] - masses[owner, Y]
            if dx == 0 and dy == 0:
                dx = dy = 1.0
            squared = dx * dx + dy * dy
            if links[link, SLACK] and squared <= length * length:
                continue
            span = math.sqrt(squared)
            owner_share, other_share = masses[owner, LIGHTNESS], masses[other, LIGHTNESS]
            strain = (span - length) / (max(span, 1.0) * (owner_share + other_share))
            masses[owner, X] += dx * (owner_share * strain)
            masses[owner, Y] += dy * (owner_share * strain)
            # A quirk of the game: on a link that is exactly level or upright, only the owner moves.
            if not masses[other, PINNED] and dx != 0 and dy != 0:
                masses[other, X] -= dx * (other_share * strain)
                masses[other, Y] -= dy * (other_share * strain)


@compiled("void(f8[:, ::1], i8[::1], f8[:, ::1], i8, f8, f8)", brief=True)
def swing(
    masses: Table, rows: NDArray[np.int64], links: Table, rounds: int, gravity: float, step: float
) -> None:
    """A rope's whole step in one call: integrate its own masses, then relax its links."""
    for row in rows:
        integrate(masses, row, gravity, step)
    relax(masses, links, rounds)
