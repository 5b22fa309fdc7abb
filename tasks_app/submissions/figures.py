"""Working out a run's figures from its results."""

import numpy as np
from django.db.models import Count, Q, QuerySet, Sum

from scoring import Status
from scoring.stats.intervals import clustered_interval
from scoring.stats.tally import Outcome, tally
from tasks_app.submissions.models import Result, Run
from tasks_app.submissions.models.results import CLAIM_DIFFERS

PASSED = Q(status=Status.PASSED)
AGREES, DISAGREES = Q(detail__replay_agrees=True), Q(detail__replay_agrees=False)


def store_figures(run: Run) -> None:
    run.rules_version = run.level_set.task.rules_version
    clusters = dict(run.level_set.levels.filter(unranked_reason="").values_list("pk", "cluster"))
    results = Result.objects.filter(prediction__run=run, rules_version=run.rules_version)
    outcomes = results.values_list(
        "prediction__level", "status", "score", "efficiency", "evidence", "prediction__state"
    )
    figures = tally(list(clusters), [Outcome(*outcome) for outcome in outcomes])
    run.vector, run.evidence = figures.scores.to_bytes(), figures.evidence
    run.judged, run.kinds = figures.judged, figures.kinds
    scores = np.nan_to_num(figures.scores.scores)
    run.score_low, run.score_high = clustered_interval(scores, list(clusters.values()))
    for name, count in _cross_checks(results).items():
        setattr(run, name, count)
    run.save()


def _cross_checks(results: QuerySet[Result]) -> dict[str, int]:
    return results.aggregate(
        differing_claims=Count("pk", filter=CLAIM_DIFFERS),
        copied_answers=Count("pk", filter=Q(copied=True)),
        cross_checked=Count("pk", filter=AGREES | DISAGREES),
        confirmed_passes=Count("pk", filter=PASSED & AGREES),
        disputed_failures=Count("pk", filter=~PASSED & DISAGREES),
        output_tokens=Sum("prediction__output_tokens", default=0),
    )
