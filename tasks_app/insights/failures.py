"""The ways in which answers fail. Each counts once, under its first error. Not for sealed editions."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count

from scoring import Status
from scoring.predictions import ReplyState
from tasks_app.catalog.models import Level, counted_levels
from tasks_app.insights.entries import Contender
from tasks_app.insights.grid import ranked_levels
from tasks_app.insights.wording import wording
from tasks_app.submissions.models import Prediction, Result, Run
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
    total: int
    """All the entry's answers, and the levels that it left out."""

    @property
    def rate(self) -> float:
        return self.count / self.total


def failure_kinds(contenders: list[Contender]) -> list[tuple[Kind, list[Share]]]:
    """The commonest kind first."""
    counts: dict[Kind, Counter[int]] = defaultdict(Counter)
    runs = [contender.run for contender in contenders]
    for *cause, run_id, count in (
        _failures(runs).values_list(*CAUSE, "prediction__run").annotate(n=Count("*"))
    ):
        counts[_kind(*cause)][run_id] += count
    rows = Prediction.objects.filter(counted_levels("level__"), run__in=runs)
    tried, totals = dict(rows.values_list("run").annotate(Count("level", distinct=True))), {}
    for run in runs:
        if absent := run.missing if run.played else run.scores.total - tried.get(run.pk, 0):
            counts[MISSING][run.pk] = absent
        totals[run] = sum(run.tally.kinds.values()) + absent
    return [
        (kind, [Share(each, counts[kind][each.run.pk], totals[each.run]) for each in contenders])
        for kind in sorted(counts, key=lambda kind: (-counts[kind].total(), kind))
    ]


def failed_levels(run: Run, kind: Kind) -> list[tuple[Level, int | None]]:
    """The level and the repeat of each failure of one kind. A missing answer has no repeat."""
    levels = ranked_levels(run.level_set)
    if kind == MISSING:
        tried = set(run.predictions.values_list("level", flat=True))
        return [(level, None) for level in levels if level.pk not in tried]
    by_id = {level.pk: level for level in levels}
    failures = (
        _failures([run]).in_level_order().values_list(*CAUSE, "prediction__level", "prediction__repeat")
    )
    return [(by_id[level_id], repeat) for *cause, level_id, repeat in failures if _kind(*cause) == kind]


def _failures(runs: list[Run]) -> ResultQuerySet:
    results = Result.objects.current().filter(counted_levels("prediction__level__"), prediction__run__in=runs)
    return results.exclude(status=Status.PASSED)


def _kind(status: str, state: str, errors: list[str]) -> Kind:
    """A reply that broke off is put down to that, not to the error that followed from it."""
    if state != ReplyState.COMPLETE:
        return Kind(state, KINDS[state])
    key, words = wording(errors[0] if errors else status)
    return Kind(f"{status}.{key}", words, status)
