"""A model's results on one task as tables and comparisons read them, from a site's database or from files."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scoring.core.values import Record
from scoring.stats.effort import Effort, Price
from scoring.stats.protocols import Protocol
from scoring.stats.scores import FULL_COVERAGE, Mask, Scores
from scoring.stats.tally import Caveat, Tally


class Credit(NamedTuple):
    """Whose a run is, how it was made, and which rules judged it."""

    model: str
    rules_version: int | None
    settings: Record
    uploader: str = ""
    submission: str | None = None
    is_baseline: bool = False


class ScoredRun:
    """A subclass gives the first five properties, and the rest follow from those."""

    @property
    def tally(self) -> Tally:
        raise NotImplementedError

    @property
    def caveats(self) -> list[Caveat]:
        raise NotImplementedError

    @property
    def protocol(self) -> Protocol:
        raise NotImplementedError

    @property
    def credit(self) -> Credit:
        raise NotImplementedError

    @property
    def price(self) -> Price | None:
        raise NotImplementedError

    @property
    def scores(self) -> Scores:
        return self.tally.scores

    @property
    def unranked_for(self) -> Caveat | None:
        return next((caveat for caveat in self.caveats if caveat.unranks), None)

    @property
    def is_ranked(self) -> bool:
        return self.unranked_for is None

    @property
    def is_partial(self) -> bool:
        return any(caveat.key == "partial" for caveat in self.caveats)

    @property
    def is_doubted(self) -> bool:
        """Whether its passes may not be the model's, so that they count towards nothing."""
        return any(caveat.unranks and caveat.key != "partial" for caveat in self.caveats)

    @cached_property
    def shown(self) -> Scores:
        """The scores behind the rate that stands for the run: on every level or, if partial, those tried."""
        return self.scores.tried if self.is_partial else self.scores

    @cached_property
    def effort(self) -> Effort:
        """The mean for an answered level."""
        return self.tally.effort

    @property
    def cost(self) -> float | None:
        """Of an answered level, in US dollars, at the price that its owner states."""
        return self.effort.cost(self.price)


class GroupCell(NamedTuple):
    scores: Scores
    is_partial: bool
    """The model is not ranked on the tasks that hold these levels, so its rate is only a floor."""


def pooled(runs: Sequence[ScoredRun | None], counted: Sequence[Mask]) -> Scores:
    """Every level of several tasks, in one vector. A missing or doubted run adds nothing to it."""
    return Scores.joined(
        [
            run.scores if run and not run.is_doubted else Scores.unanswered(len(levels)).only(levels)
            for run, levels in zip(runs, counted, strict=True)
        ]
    )


def group_cells(
    runs: Sequence[ScoredRun | None], counted: Sequence[Mask], groups: Sequence[Mask]
) -> list[GroupCell]:
    """A model's scores on each group of the `pooled` levels."""
    scores = pooled(runs, counted)
    settled = np.repeat([bool(run and run.is_ranked) for run in runs], [len(levels) for levels in counted])
    return [GroupCell(scores.only(levels), settled[levels].mean() < FULL_COVERAGE) for levels in groups]
