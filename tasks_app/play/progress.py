"""One player's record, and the ranking of those who are signed in."""

from dataclasses import dataclass

from django.db.models import Count, Q

from scoring import Status
from scoring.stats.intervals import Interval, wilson
from tasks_app.catalog.models import LevelSet
from tasks_app.play.models import Attempt, Ending, Exclusion, Mode, Player

RANKED_FROM = 5
RANKING_LENGTH = 100

PASSED = Q(ending=Ending.ANSWERED, status=Status.PASSED)


@dataclass(frozen=True, slots=True)
class Record:
    passed: int
    attempts: int

    @property
    def rate(self) -> float:
        return self.passed / self.attempts if self.attempts else 0

    @property
    def interval(self) -> Interval:
        return wilson(self.passed, self.attempts)


def baseline_records(player: Player | None) -> dict[int, Record]:
    """By level set."""
    rows = Attempt.objects.counted().filter(player=player).values("level_set")
    counts = rows.annotate(passes=Count("pk", filter=PASSED), tries=Count("pk"))
    return {row["level_set"]: Record(row["passes"], row["tries"]) for row in counts}


def practice_solved(player: Player | None) -> dict[int, int]:
    """By level set, how many levels the player has solved in practice, before being shown a solution."""
    solved = Attempt.objects.filter(PASSED, player=player, mode=Mode.PRACTICE, exclusion="")
    rows = solved.values_list("level_set")
    return dict(rows.annotate(Count("level", distinct=True)))


def ranking(level_set: LevelSet) -> list[tuple[str, Record]]:
    """By the low end of the interval, so that a few lucky answers do not lead.

    Leaving counts as failing. A player can bring about most exclusions, so those remove only passes.
    """
    Attempt.objects.close_overdue()
    attempts = (
        Attempt.objects.baseline().on_fair_levels().filter(level_set=level_set, player__user__is_active=True)
    )
    attempts = attempts.exclude(exclusion=Exclusion.FAULT).filter(Q(exclusion="") | ~PASSED)
    rows = attempts.exclude(ending=Ending.OPEN).values_list("player__user__username")
    counts = rows.annotate(passes=Count("pk", filter=PASSED), tries=Count("pk")).filter(
        tries__gte=RANKED_FROM
    )
    records = [(name, Record(passed, tries)) for name, passed, tries in counts]
    return sorted(records, key=lambda row: (-row[1].interval.low, row[0]))[:RANKING_LENGTH]
