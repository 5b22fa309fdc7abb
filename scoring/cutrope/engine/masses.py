"""Point masses and the links between them. Their numbers live in one table, which the kernels work on."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.cutrope.engine import columns
from scoring.cutrope.engine.geometry import Point
from scoring.cutrope.engine.units import DT

GRAVITY = 784.0
UNSET = (math.nan, math.nan)


@cache
def load_kernels() -> ModuleType:
    """Only a process that runs a level pays for numba."""
    return import_module("scoring.cutrope.engine.kernels")


@dataclass(slots=True, eq=False)
class Link:
    other: Mass
    length: float
    slack: bool = False
    """A slack link only pulls. The others push as well."""


def _pair(column: int) -> Any:
    """A property that shows two neighbouring cells of a mass as a point."""
    following = column + 1

    def read(mass: Mass) -> Point:
        return mass.cells[column], mass.cells[following]

    def write(mass: Mass, value: Point) -> None:
        mass.cells[column], mass.cells[following] = value

    return property(read, write)


class Mass:
    """A view of one row of its space's table, and the links that it owns."""

    cells: memoryview[float]

    at: Point = _pair(columns.X)
    last: Point = _pair(columns.LAST_X)
    # The last integration stores these two. Links and pushes do not refresh them.
    shift: Point = _pair(columns.SHIFT_X)
    velocity: Point = _pair(columns.SPEED_X)

    def __init__(self, space: Space, at: Point, lightness: float) -> None:
        self.space = space
        self.row = space.add(self)
        self.links: list[Link] = []
        self._link_table: NDArray[np.float64] | None = None
        self.at, self.last = at, UNSET
        self.set_lightness(lightness)

    def set_lightness(self, lightness: float) -> None:
        """The inverse of its weight."""
        self.cells[columns.LIGHTNESS] = lightness

    def set_weightless(self, weightless: bool) -> None:
        self.cells[columns.WEIGHTLESS] = weightless

    def pin(self, at: Point) -> None:
        self.at = at
        self.cells[columns.PINNED] = True

    def unpin(self) -> None:
        self.cells[columns.PINNED] = False

    def rest_at(self, at: Point) -> None:
        self.at = self.last = at

    def push(self, force: Point) -> None:
        self.cells[columns.X] += force[0] * DT
        self.cells[columns.Y] += force[1] * DT

    def link_to(self, other: Mass) -> Link | None:
        return next((link for link in self.links if link.other is other), None)

    def add_link(self, other: Mass, length: float, *, slack: bool = False) -> None:
        self.links.append(Link(other, length, slack))
        self._links_changed()

    def change_link(self, link: Link, length: float, other: Mass | None = None) -> None:
        link.length, link.other = length, other or link.other
        self._links_changed()

    def set_slack_length(self, length: float) -> None:
        for link in self.links:
            if link.slack:
                self.change_link(link, length)

    def drop_links(self, *links: Link) -> None:
        self.links = [link for link in self.links if link not in links]
        self._links_changed()

    def link_table(self) -> NDArray[np.float64]:
        if self._link_table is None:
            rows = [(self.row, link.other.row, link.length, link.slack) for link in self.links]
            self._link_table = np.array(rows, dtype=np.float64).reshape(-1, columns.LINK_COLUMNS)
        return self._link_table

    def _links_changed(self) -> None:
        self._link_table = None
        self.space.forget_plans()


class Space:
    """Every mass of one world."""

    def __init__(self, physics_speed: float) -> None:
        self.step = DT * (physics_speed * 1.05)
        self.gravity = GRAVITY
        self._masses: list[Mass] = []
        self._table = np.zeros((64, columns.MASS_COLUMNS))
        self._plans: dict[tuple[Mass, ...], tuple[NDArray[np.int64], NDArray[np.float64]]] = {}

    @cached_property
    def _kernels(self) -> ModuleType:
        return load_kernels()

    def add(self, mass: Mass) -> int:
        row = len(self._masses)
        if row == len(self._table):
            self._table = np.vstack([self._table, np.zeros_like(self._table)])
            for earlier in self._masses:
                earlier.cells = self._table[earlier.row].data
        self._masses.append(mass)
        mass.cells = self._table[row].data
        return row

    def forget_plans(self) -> None:
        self._plans.clear()

    def integrate(self, mass: Mass) -> None:
        self._kernels.integrate(self._table, mass.row, self.gravity, self.step)

    def relax(self, owners: tuple[Mass, ...], rounds: int) -> None:
        """Work through all the links of each mass in turn, `rounds` times over."""
        _, links = self._plans.get(owners) or self._plan(owners)
        self._kernels.relax(self._table, links, rounds)

    def swing(self, chain: tuple[Mass, ...], rounds: int) -> None:
        """Integrate all of a chain but its last mass, then relax the whole."""
        rows, links = self._plans.get(chain) or self._plan(chain)
        self._kernels.swing(self._table, rows, links, rounds, self.gravity, self.step)

    def _plan(self, owners: tuple[Mass, ...]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The kernels' arguments for these masses, kept until a link changes."""
        rows = np.array([mass.row for mass in owners[:-1]], dtype=np.int64)
        self._plans[owners] = rows, np.concatenate([mass.link_table() for mass in owners])
        return self._plans[owners]
