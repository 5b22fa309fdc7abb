"""Some entries' rates against one facet of the levels."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from django.http import Http404, HttpResponse

from scoring.drawing import Circle, Drawing, Line, Rect, Shape, Text
from scoring.drawing.charts import FILE_WIDTH, LETTER_WIDTH, as_file, rate_axis, shortened
from scoring.stats.scores import Mask, Scores
from tasks_app.common.attachments import chart_attachment
from tasks_app.insights.entries import Contender
from tasks_app.leaderboards.boards import Board, splits_within

LEFT, PLOT_HEIGHT, MARK_WIDTH, GUTTER, LEGEND_LINE = 44, 240, 16, 20, 22
COLOURS = {"A": "accent", "B": "amber", "C": "teal", "D": "pink", "E": "muted"}

Linker = Callable[[Contender, dict[str, str]], str]
"""Gives the address that lists an entry's levels with the given facets."""


class Point(NamedTuple):
    scores: Scores
    url: str


class Series(NamedTuple):
    contender: Contender
    points: list[Point]
    """One for each of the chart's splits."""


class Chart:
    def __init__(
        self,
        board: Board,
        contenders: list[Contender],
        link: Linker = lambda *_: "",
        within: Mask | None = None,
    ) -> None:
        self.level_set, self.facet, self.label = board.level_set, board.facet, board.facet_label
        masks = [contender.run.scores.counted for contender in contenders]
        shared = np.logical_and.reduce(masks if within is None else [*masks, within])
        self.splits = splits_within(board.splits, shared) if contenders else []  # none while it is sealed
        self.series = [
            Series(
                each,
                [
                    Point(each.run.scores.only(split.levels), link(each, {self.facet: split.value}))
                    for split in self.splits
                ],
            )
            for each in contenders
        ]

    def download(self, kind: str) -> HttpResponse:
        if not self.splits:
            raise Http404("These entries have no levels to chart, or their edition is sealed.")
        name = f"{self.level_set.edition.slug}-{self.level_set.task_name}-by-{self.facet}"
        return chart_attachment(as_file(self.drawing(FILE_WIDTH), kind), name, kind)

    def drawing(self, width: int) -> Drawing:
        longest = max(len(label) for split in self.splits for label in (split.value, f"n={split.size}"))
        narrowest = max(len(self.series) * MARK_WIDTH, longest * LETTER_WIDTH) + GUTTER
        column = max((width - LEFT) / len(self.splits), narrowest)
        xs = [LEFT + column * (place + 0.5) for place in range(len(self.splits))]
        legend, top = self._legend(width)
        right, bottom, task = LEFT + column * len(xs), top + PLOT_HEIGHT, self.level_set.task
        shapes = [*legend, *rate_axis(LEFT, right, top, bottom, 1)]
        for split, x in zip(self.splits, xs, strict=True):
            shapes.append(Text((x, bottom + 20), split.value, size=12, bold=True))
            shapes.append(Text((x, bottom + 36), f"n={split.size}", size=12, fill="muted"))
        title = f"{task.title}: {task.metric.label.lower()} by {self.label.lower()}"
        shapes.append(Text((LEFT, bottom + 58), title, size=12, fill="muted", anchor="start"))
        middle, marks = (len(self.series) - 1) / 2, list[Shape]()
        for place, (contender, points) in enumerate(self.series):
            own = [x + (place - middle) * MARK_WIDTH for x in xs]
            centres = [
                (x, bottom - PLOT_HEIGHT * point.scores.rate) for x, point in zip(own, points, strict=True)
            ]
            colour = COLOURS[contender.letter]
            if all(split.value[:1].isdigit() for split in self.splits):  # only counts lie on a line
                shapes.append(Line(centres, stroke=colour, stroke_width=1.5))
            for centre, point in zip(centres, points, strict=True):
                low, high = (PLOT_HEIGHT * end for end in point.scores.interval)
                shapes.append(
                    Rect(centre[0] - 3, bottom - high, 6, high - low, fill=colour, fill_opacity=0.3)
                )
                marks += _mark(contender.letter, *centre)
        return Drawing(round(right), bottom + 70, shapes + marks, f"{title}, with 95% intervals")

    def _legend(self, width: int) -> tuple[list[Shape], float]:
        """Its shapes, and where the plot may start below them."""
        shapes, x, y = list[Shape](), 0.0, 12.0
        for contender, _ in self.series:
            name = shortened(contender.run.submission.tagged_name, width - 30)
            length = 40 + len(name) * LETTER_WIDTH
            if x and x + length > width:
                x, y = 0, y + LEGEND_LINE
            shapes += [*_mark(contender.letter, x + 10, y), Text((x + 23, y), name, size=12, anchor="start")]
            x += length
        return shapes, y + 32


def _mark(letter: str, x: float, y: float) -> Iterator[Shape]:
    yield Circle((x, y), 8, fill=COLOURS[letter], stroke="paper")
    yield Text((x, y), letter, size=10, fill="paper", bold=True)
