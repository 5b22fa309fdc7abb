"""Working out a run's figures from its results."""

from django.db.models import Q, Sum

from scoring.stats.tally import Outcome, tally
from tasks_app.submissions.models import Result, Run

OUTCOME_COLUMNS = {
    **{name: name for name in Outcome._fields},
    **{name: f"prediction__{name}" for name in ("level", "state", "claimed", "suspect")},
    "replay_agrees": "detail__replay_agrees",
}


def store_figures(run: Run, rules_version: int) -> None:
    clusters = dict(run.level_set.levels.filter(unranked_reason="").values_list("pk", "cluster"))
    results = Result.objects.filter(prediction__run=run, rules_version=rules_version)
    outcomes = results.annotate(cross_checked=Q(detail__has_key="replay_agrees"))
    figures = tally(clusters, [Outcome(*row) for row in outcomes.values_list(*OUTCOME_COLUMNS.values())])
    run.rules_version, run.vector, run.counts = rules_version, figures.scores.to_bytes(), figures.counts()
    run.output_tokens = run.predictions.aggregate(total=Sum("output_tokens", default=0))["total"]
    run.save()


def restore_figures() -> None:
    """Work out again the figures that a migration has emptied, from the results that they rested on."""
    for run in Run.objects.filter(counts__isnull=True, rules_version__isnull=False).select_related(
        "level_set"
    ):
        # A match is the one part of a result that can change with no change of rules.
        for result in Result.objects.filter(prediction__run=run, copied=True).select_related(
            "prediction__level"
        ):
            result.prediction.level.level_set = run.level_set
            problem = result.prediction.level.problem
            result.copied = problem.repeats_reference(result.prediction.answer_in(problem))
            result.save(update_fields=["copied"])
        store_figures(run, run.rules_version or 0)
