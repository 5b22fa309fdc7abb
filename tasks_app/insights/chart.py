"""Pass rates against one facet of the levels, laid out for an SVG template."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scoring.stats.scores import Scores
from tasks_app.insights.entries import Contender
from tasks_app.leaderboards.boards import Board, splits_within

PLOT_HEIGHT = 240
MARK_WIDTH = 16
CHARACTER_WIDTH = 7
GUTTER = 20
TICKS = (0, 0.25, 0.5, 0.75, 1)

Linker = Callable[[Contender, dict[str, str]], str]
"""Gives the address that lists an entry's levels with the given facets."""


@dataclass(frozen=True, slots=True)
class Point:
    """`x` is a share of the chart's width, which the page decides. The rest are pixels."""

    value: str
    scores: Scores
    url: str
    x: float
    y: int
    top: int
    bottom: int


@dataclass(frozen=True, slots=True)
class Series:
    contender: Contender
    shift: int
    """How far its marks stand aside, in pixels, so that they do not cover the others'."""
    points: list[Point]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


class Chart:
    height = PLOT_HEIGHT

    def __init__(
        self, board: Board, contenders: list[Contender], link: Linker, within: NDArray[np.bool_] | None = None
    ) -> None:
        self.facet, self.label = board.facet, board.facet_label
        masks = [contender.run.scores.counted for contender in contenders] + (
            [] if within is None else [within]
        )
        splits = splits_within(board.splits, np.logical_and.reduce(masks))
        self.columns = [(split, (place + 0.5) / len(splits)) for place, split in enumerate(splits)]
        middle = (len(contenders) - 1) / 2
        self.series = [
            Series(contender, round((place - middle) * MARK_WIDTH), self._points(contender, link))
            for place, contender in enumerate(contenders)
        ]

    @property
    def is_ordered(self) -> bool:
        """Lines join the marks only where the values count something."""
        return all(split.value[:1].isdigit() for split, _ in self.columns)

    @property
    def least_width(self) -> int:
        longest = max(len(label) for split, _ in self.columns for label in (split.value, f"n={split.size}"))
        return len(self.columns) * (max(len(self.series) * MARK_WIDTH, longest * CHARACTER_WIDTH) + GUTTER)

    @property
    def ticks(self) -> list[tuple[float, int]]:
        return [(rate, _y(rate)) for rate in TICKS]

    def _points(self, contender: Contender, link: Linker) -> list[Point]:
        points = []
        for split, x in self.columns:
            scores, url = contender.run.scores.only(split.levels), link(contender, {self.facet: split.value})
            low, high = scores.interval
            points.append(Point(split.value, scores, url, x, _y(scores.rate), _y(high), _y(low)))
        return points


def _y(rate: float) -> int:
    return round((1 - rate) * PLOT_HEIGHT)
