"""The ways in which answers fail. Each answer counts once, under its first error."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.db.models import Count

from scoring import Status
from scoring.predictions import ReplyState
from tasks_app.catalog.models import Level
from tasks_app.insights.entries import Contender
from tasks_app.insights.grid import ranked_levels
from tasks_app.insights.wording import wording
from tasks_app.submissions.models import Result, Run
from tasks_app.submissions.models.results import ResultQuerySet
from tasks_app.submissions.selectors import KINDS

CAUSE = ("status", "prediction__state", "errors")


class Kind(NamedTuple):
    key: str
    words: str
    status: str = ""


MISSING = Kind("missing", "The level has no answer")


@dataclass(frozen=True, slots=True)
class Share:
    contender: Contender
    count: int

    @property
    def rate(self) -> float:
        """Of all the entry's answers, and the levels that it left out."""
        run = self.contender.run
        return self.count / (sum(run.kinds.values()) + run.missing)


def failure_kinds(contenders: list[Contender]) -> list[tuple[Kind, list[Share]]]:
    """The commonest kind first."""
    counts: dict[Kind, Counter[int]] = defaultdict(Counter)
    runs = [contender.run for contender in contenders]
    for *cause, run_id, count in (
        _failures(runs).values_list(*CAUSE, "prediction__run").annotate(n=Count("*"))
    ):
        counts[_kind(*cause)][run_id] += count
    for run in runs:
        if run.missing:
            counts[MISSING][run.pk] = run.missing
    return [
        (kind, [Share(contender, counts[kind][contender.run.pk]) for contender in contenders])
        for kind in sorted(counts, key=lambda kind: (-counts[kind].total(), kind))
    ]


def failed_levels(run: Run, kind: Kind) -> list[tuple[Level, int | None]]:
    """The level and the repeat of each failure of one kind. A missing answer has no repeat."""
    levels = ranked_levels(run.level_set)
    if kind == MISSING:
        return [(levels[column], None) for column in np.flatnonzero(np.isnan(run.scores.passes))]
    by_id = {level.pk: level for level in levels}
    failures = (
        _failures([run]).in_level_order().values_list(*CAUSE, "prediction__level", "prediction__repeat")
    )
    return [(by_id[level_id], repeat) for *cause, level_id, repeat in failures if _kind(*cause) == kind]


def _failures(runs: list[Run]) -> ResultQuerySet:
    results = Result.objects.current().filter(prediction__run__in=runs, prediction__level__unranked_reason="")
    return results.exclude(status=Status.PASSED)


def _kind(status: str, state: str, errors: list[str]) -> Kind:
    """A reply that broke off is put down to that, not to the error that followed from it."""
    if state != ReplyState.COMPLETE:
        return Kind(state, KINDS[state])
    key, words = wording(errors[0] if errors else status)
    return Kind(f"{status}.{key}", words, status)
