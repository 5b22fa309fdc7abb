"""What a hosted run will take, and how far it has come."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from django.db.models import Count, Q

from scoring.core.verdict import ReplyState
from spatial_arena.asking import Playable, estimate_of
from spatial_arena.estimate import Estimate, rounded
from spatial_arena.settings import Settings
from tasks_app.catalog.media import with_media
from tasks_app.catalog.models import Level
from tasks_app.hosted import evaluations
from tasks_app.hosted.models import Evaluation, Phase
from tasks_app.submissions.models import Prediction

SEALED_STEPS = 10


def estimate(levels: Iterable[Level], repeats: int, settings: Settings) -> Estimate:
    def start(level: Level) -> Playable:
        return with_media(level.problem, level).start()

    starts = [(level.level_set.task_name, partial(start, level)) for level in levels]
    return estimate_of(starts * repeats, settings)


@dataclass(frozen=True, slots=True)
class Progress:
    evaluation: Evaluation
    answered: int
    total: int
    failed: int
    tokens: int
    cost: float | None
    is_rounded: bool
    """When an episode ends can tell whether it passed, so a sealed run moves in steps until it is over."""
    is_neglected: bool
    can_go_on: bool


def latest_progress(count: int) -> list[Progress]:
    """Of every run that has not ended, and of the latest ones that have."""
    rows = Evaluation.objects.select_related("server", "submission__version__edition")
    is_open = Q(phase__in=[Phase.ASKING, Phase.PAUSED])
    shown = [*rows.filter(is_open), *rows.exclude(is_open)[:count]]
    answers = Prediction.objects.filter(run__submission__in=[row.pk for row in shown])
    stored = Counter(dict(answers.values_list("run__submission").annotate(Count("pk"))))
    failures = answers.filter(state=ReplyState.ERROR)
    failed = Counter(dict(failures.values_list("run__submission").annotate(Count("pk"))))
    neglected = set(Evaluation.objects.neglected().values_list("pk", flat=True))
    return [
        _progress(row, stored[row.pk] - failed[row.pk], failed[row.pk], is_neglected=row.pk in neglected)
        for row in shown
    ]


def _progress(row: Evaluation, answered: int, failed: int, *, is_neglected: bool) -> Progress:
    total, tokens, cost = len(row.levels) * row.repeats, row.spent, evaluations.cost_of(row)
    is_rounded = row.submission.version.edition.sealed and row.phase in (Phase.ASKING, Phase.PAUSED)
    if is_rounded:
        step = max(total // SEALED_STEPS, SEALED_STEPS)
        answered, tokens, cost = answered // step * step, int(rounded(tokens)), cost and rounded(cost)
    can_go_on = row.phase != Phase.ASKING and evaluations.can_go_on(row)
    return Progress(row, answered, total, failed, tokens, cost, is_rounded, is_neglected, can_go_on)
