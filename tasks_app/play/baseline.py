"""What a set of attempts says of how people do."""

from dataclasses import dataclass
from statistics import fmean, median

from django.db.models import Count, Max, Q, QuerySet
from django.db.models.functions import Now

from scoring.core.task import Metric
from scoring.stats.human import HumanRate, Trial, human_rate
from tasks_app.play.models import Attempt, Ending, Mode
from tasks_app.submissions.models import Run
from tasks_app.submissions.models.submissions import DEFAULT_REACH

MIN_PEOPLE = 5
MIN_ATTEMPTS = 30


@dataclass(frozen=True, slots=True)
class HumanBaseline:
    people: int
    attempts: int
    gave_up: int
    left: int
    excluded: int
    figures: HumanRate | None = None
    """None until there are enough people and attempts, as are the rest."""
    median_seconds: float | None = None
    step_efficiency: float | None = None
    """The mean over passed episodes."""
    lowest_rate: float | None = None
    """With those who left counted as failing."""
    highest_rate: float | None = None
    """With those who gave up or ran out of time left out."""

    min_people = MIN_PEOPLE
    min_attempts = MIN_ATTEMPTS

    @property
    def answered(self) -> int:
        return self.attempts - self.gave_up


def is_enough(people: int, attempts: int) -> bool:
    return people >= MIN_PEOPLE and attempts >= MIN_ATTEMPTS


def attempts_stamp(attempts: QuerySet[Attempt]) -> str:
    """Changes whenever the summary of these attempts would."""
    counts = attempts.aggregate(
        Count("player", distinct=True),
        Max("finished_at"),
        finished=Count("finished_at"),
        sound=Count("pk", filter=Q(exclusion="", finished_at__isnull=False)),
        excluded=Count("pk", filter=~Q(exclusion="")),
        left=Count("pk", filter=Q(finished_at=None) & (Q(deadline__lt=Now()) | Q(ending=Ending.LEFT))),
    )
    return "-".join(map(str, counts.values())).replace(" ", "")


def summarise(attempts: QuerySet[Attempt], metric: Metric = Metric.PASS_RATE) -> HumanBaseline:
    Attempt.objects.close_overdue()
    ended = list(
        attempts.filter(mode=Mode.BASELINE).exclude(ending=Ending.OPEN).defer("log", "answer", "reason")
    )
    sound = [attempt for attempt in ended if not attempt.exclusion]
    counted = [attempt for attempt in sound if attempt.ending != Ending.LEFT]
    answered = [attempt for attempt in counted if attempt.ending == Ending.ANSWERED]
    people = len({attempt.player_id for attempt in counted})
    counts = (
        people,
        len(counted),
        len(counted) - len(answered),
        len(sound) - len(counted),
        len(ended) - len(sound),
    )
    if not is_enough(people, len(counted)):
        return HumanBaseline(*counts)
    seconds = [attempt.duration.total_seconds() for attempt in answered if attempt.duration is not None]
    efficiencies = [attempt.efficiency for attempt in answered if attempt.passed and attempt.efficiency]
    return HumanBaseline(
        *counts,
        step_efficiency=fmean(efficiencies) if efficiencies else None,
        figures=_rate(counted, metric),
        median_seconds=median(seconds) if seconds else None,
        lowest_rate=_rate(sound, metric).rate,
        highest_rate=_rate(answered, metric).rate if answered else None,
    )


def _rate(attempts: list[Attempt], metric: Metric) -> HumanRate:
    def points(attempt: Attempt) -> float:
        by_score = metric is Metric.MEAN_SCORE and attempt.ending == Ending.ANSWERED
        return attempt.score if by_score else attempt.passed

    return human_rate([Trial(attempt.player_id, attempt.level_id, points(attempt)) for attempt in attempts])


def faced_what_people_do(run: Run) -> bool:
    """On a task played step by step, only a run that was played on our pictures, at people's reach."""
    played_protocol = run.level_set.task.played_protocol
    return not played_protocol or (
        run.protocol.venue.key == played_protocol and run.reach in (None, DEFAULT_REACH)
    )
