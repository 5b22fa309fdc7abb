"""The models of one table, by rate against cost, with the frontier marked."""

import math
from collections.abc import Callable, Iterator

from scoring.drawing import Circle, Drawing, Line, Point, Shape, Text
from scoring.drawing.charts import LETTER_WIDTH, rate_axis, shortened
from scoring.stats.effort import dollars, frontier
from tasks_app.submissions.models import Run

LEFT, RIGHT_MARGIN, TOP, BOTTOM, HEIGHT = 44, 28, 40, 280, 344
FREE_WIDTH = 50  # a logarithmic axis has no place for 0, so what is free stands apart
CHEAPEST = 1e-9
MAX_POINTS, LABEL_WIDTH, LABEL_HEIGHT = 100, 170, 14


class CostChart:
    def __init__(self, runs: list[Run]) -> None:
        """Takes ranked runs that have a cost, best first."""
        self.level_set = runs[0].level_set
        self.costs = {run: run.cost or 0 for run in runs}
        marks = frontier([(cost, run.scores.rate) for run, cost in self.costs.items()])
        best = [run for run, is_on in zip(runs, marks, strict=True) if is_on]
        self.frontier = dict.fromkeys(sorted(best, key=self.costs.__getitem__))
        """Those that nothing beats for the same money or less, cheapest first."""
        self.others = [run for run in runs if run not in self.frontier][:MAX_POINTS]

    def drawing(self, width: int) -> Drawing:
        shown, right, task = [*self.frontier, *self.others], width - RIGHT_MARGIN, self.level_set.task
        end = next(
            end
            for end in (0.1, 0.25, 0.5, 1)
            if end >= min(max(run.scores.interval.high for run in shown), 1)
        )
        x, ticks = _cost_axis([self.costs[run] for run in shown], right)

        def y(rate: float) -> float:
            return BOTTOM - (BOTTOM - TOP) * rate / end

        places = {run: (x(self.costs[run]), y(run.scores.rate)) for run in shown}
        stairs = [places[run] for run in self.frontier]
        treads = zip(stairs, [*(x for x, _ in stairs[1:]), right], strict=True)
        subset = f", {self.level_set.subset}" if self.level_set.subset else ""
        title = f"{task.title}{subset}: {task.metric.label.lower()} against cost"
        shapes: list[Shape] = [
            Text((2, 14), shortened(title, width * 0.95), size=13, anchor="start", bold=True),
            *rate_axis(LEFT, right, TOP, BOTTOM, end),
            *(Text((x(cost), BOTTOM + 16), _tick(cost), size=12, fill="muted") for cost in ticks),
            Text(
                ((LEFT + right) / 2, BOTTOM + 36), "US dollars a level, on a log scale", size=12, fill="muted"
            ),
            Text(
                ((LEFT + right) / 2, BOTTOM + 53),
                "Dashed: the frontier. Bars: 95% intervals",
                size=12,
                fill="muted",
            ),
            Line(
                [at for start, stop in treads for at in (start, (stop, start[1]))],
                stroke="accent",
                dashed=True,
            ),
        ]
        for run in reversed(shown):
            (at, _), (low, high), colour = places[run], run.scores.interval, self._colour(run)
            shapes.append(Line([(at, y(low)), (at, y(high))], stroke=colour))
            fill = colour if run in self.frontier else "paper"
            shapes.append(Circle(places[run], 5, fill=fill, stroke=colour, stroke_width=1.5))
        leaders = "; ".join(
            f"{run.submission}, {run.scores.rate:.1%} for {dollars(self.costs[run])}" for run in self.frontier
        )
        return Drawing(
            width, HEIGHT, [*shapes, *self._labels(places, width)], f"{title}. The frontier: {leaders}."
        )

    def _colour(self, run: Run) -> str:
        return "accent" if run in self.frontier else "muted"

    def _labels(self, places: dict[Run, Point], width: int) -> Iterator[Text]:
        """Each name goes on the first free side of its point. The frontier's choose first."""
        taken = [(x - 5, x + 5, y) for x, y in places.values()]
        for run, (x, y) in places.items():
            name = shortened(run.submission.tagged_name, min(LABEL_WIDTH, width / 2.5))
            length = len(name) * LETTER_WIDTH
            for left, at in (
                (x + 8, y - 11),
                (x - 8 - length, y - 11),
                (x + 8, y + 12),
                (x - 8 - length, y + 12),
            ):
                if LEFT <= left <= width - length and not any(
                    left < stop and start < left + length and abs(at - level) < LABEL_HEIGHT
                    for start, stop, level in taken
                ):
                    taken.append((left, left + length, at))
                    colour = self._colour(run)
                    if left > x:
                        yield Text((left, at), name, size=12, fill=colour, anchor="start")
                    else:
                        yield Text((left + length, at), name, size=12, fill=colour, anchor="end")
                    break


def _cost_axis(costs: list[float], right: float) -> tuple[Callable[[float], float], list[float]]:
    """Where a cost lies, and the costs to label: powers of ten, as many as there is room for."""
    powers = [math.log10(cost) for cost in costs if cost >= CHEAPEST]
    has_free = len(powers) < len(costs)
    first = math.floor(min(powers, default=-2))
    last = max(math.ceil(max(powers, default=0)), first + 1)
    left = LEFT + 12 + FREE_WIDTH * has_free

    def x(cost: float) -> float:
        if cost < CHEAPEST:
            return LEFT + 12
        return left + (right - left) * (math.log10(cost) - first) / (last - first)

    stride = math.ceil((last - first) * 60 / (right - left))
    return x, [0.0] * has_free + [10.0**power for power in range(first, last + 1, stride)]


def _tick(cost: float) -> str:
    return f"${cost:,.{max(-round(math.log10(cost)), 0)}f}" if cost else "free"
