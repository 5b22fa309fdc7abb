"""Which entries may be compared: those that rest on like evidence and had the same reach."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from scoring import Evidence
from tasks_app.submissions.models import Run
from tasks_app.submissions.models.submissions import DEFAULT_REACH


class Group(NamedTuple):
    order: int
    key: str
    title: str
    note: str


REPLAYED = Group(0, "replayed", "Replayed here", "Our engine ran every answer.")
SUBMITTER = Group(
    1,
    "submitter",
    "Run by the submitter",
    "We judged the final states or counted the verdicts that the submitter sent. Both are claims.",
)
APPROXIMATE = Group(
    2, "approximate", "Approximate", "Only actions were sent, so no simulator vouches for these."
)

GROUPS: dict[str, Group] = {
    Evidence.REPLAYED: REPLAYED,
    Evidence.STATE_CHECKED: SUBMITTER,
    Evidence.REPORTED: SUBMITTER,
    Evidence.APPROXIMATE: APPROXIMATE,
}


@dataclass(frozen=True, slots=True, order=True)
class TableKey:
    group: Group
    reach: float
    """0 where reach plays no part."""

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(GROUPS[run.tally.evidence], run.reach or 0)

    def place(self, runs: Iterable[Run]) -> tuple[object, ...]:
        """Sorts a table with these runs among others: the soundest first, at the benchmark's own reach.

        Anyone can open a table by naming a reach, so those with no whole run that passes anything go last.
        """
        ranked = [run.scores for run in runs if run.is_ranked]
        if any(scores.passed and not scores.is_partial for scores in ranked):
            return 0, self.group, self.reach not in (0, DEFAULT_REACH), self.reach
        return 1, -max((scores.pass_rate for scores in ranked), default=0), self

    @property
    def title(self) -> str:
        return f"{self.group.title}, reach {self.reach:g} m" if self.reach else self.group.title


def in_tables(runs: Iterable[Run]) -> list[tuple[TableKey, list[Run]]]:
    """A board's runs in the order shown: in each table, the ranked ones best first, and then the rest."""
    tables = defaultdict(list)
    for run in sorted(runs, key=_place_in_table):
        tables[TableKey.of(run)].append(run)
    return sorted(tables.items(), key=lambda table: table[0].place(table[1]))


def _place_in_table(run: Run) -> tuple[float, ...]:
    if run.is_ranked:
        return 0, -run.scores.passed, -(run.scores.mean_score or 0), run.pk
    return 1, run.is_doubted, -run.scores.judged, run.pk
