"""The order of a board's tables, one for each protocol, and of the runs in each."""

from collections import defaultdict
from collections.abc import Iterable

from scoring.stats.protocols import Protocol
from tasks_app.submissions.models import Run
from tasks_app.submissions.models.submissions import DEFAULT_REACH


def in_tables(runs: Iterable[Run]) -> list[tuple[Protocol, list[Run]]]:
    """A board's runs in the order shown: in each table, the ranked ones best first, and then the rest."""
    tables = defaultdict(list)
    for run in sorted(runs, key=_place_in_table):
        tables[run.protocol].append(run)
    return sorted(tables.items(), key=lambda table: place_of_table(*table))


def place_of_table(protocol: Protocol, runs: Iterable[Run]) -> tuple[object, ...]:
    """Sorts a table among others: the soundest first, at the benchmark's own reach.

    Anyone can open a table by naming a reach, so those with no whole run that passes anything go last.
    """
    ranked = [run.scores for run in runs if run.is_ranked]
    if any(scores.earned and not scores.is_partial for scores in ranked):
        return 0, protocol.venue, protocol.reach not in (0, DEFAULT_REACH), protocol.reach
    return 1, -max((scores.rate for scores in ranked), default=0), protocol


def _place_in_table(run: Run) -> tuple[float, ...]:
    if run.is_ranked:
        return 0, -run.scores.earned, -(run.scores.mean_score or 0), run.pk
    return 1, run.is_doubted, -run.scores.judged, run.pk
