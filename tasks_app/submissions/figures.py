"""Working out a run's figures from its results."""

from django.db import transaction
from django.db.models import Q

from scoring.stats.effort import Effort, efforts_to_bytes
from scoring.stats.tally import Outcome, tally
from tasks_app.catalog.models import counted_levels
from tasks_app.submissions.models import Result, Run

OUTCOME_COLUMNS = {
    **{name: name for name in Outcome._fields if name != "effort"},
    **{name: f"prediction__{name}" for name in ("level", "state", "claimed", "suspect")},
    "replay_agrees": "detail__replay_agrees",
}
EFFORT_COLUMNS = (
    *("prediction__input_tokens", "prediction__output_tokens"),
    *("detail__steps", "detail__invalid_actions", "turns"),
)


@transaction.atomic
def store_figures(run: Run, rules_version: int) -> None:
    """The vector is over every ranked level, and the counts over those that are not withdrawn."""
    Run.objects.select_for_update(no_key=True).only("pk").get(pk=run.pk)  # take turns with a withdrawal
    clusters = dict(run.level_set.levels.filter(unranked_reason="").values_list("pk", "cluster"))
    results = Result.objects.filter(prediction__run=run, rules_version=rules_version)
    rows = results.with_turns().annotate(cross_checked=Q(detail__has_key="replay_agrees"))
    outcomes = [
        Outcome(*row)._replace(
            effort=Effort.of(sent, got, {"steps": steps, "invalid_actions": invalid}, turns)
        )
        for *row, sent, got, steps, invalid, turns in rows.values_list(
            *OUTCOME_COLUMNS.values(), *EFFORT_COLUMNS
        )
    ]
    figures = tally(clusters, outcomes)
    run.rules_version, run.vector, run.counts = rules_version, figures.scores.to_bytes(), figures.counts()
    run.efforts = efforts_to_bytes(figures.efforts)
    kept = dict(run.level_set.levels.filter(counted_levels()).values_list("pk", "cluster"))
    if kept != clusters:
        run.counts = tally(kept, outcomes).counts()
    run.save()


def restore_figures() -> None:
    """Work out again the figures that a migration has emptied, from the results that they rested on."""
    for run in Run.objects.filter(counts__isnull=True, rules_version__isnull=False).select_related(
        "level_set"
    ):
        # A match is the one part of a result that can change with no change of rules.
        for result in (
            Result.objects.filter(prediction__run=run, copied=True)
            .select_related("prediction__level")
            .iterator(chunk_size=100)
        ):
            result.prediction.level.level_set = run.level_set
            problem = result.prediction.level.problem
            result.copied = problem.repeats_reference(result.prediction.answer_in(problem))
            result.save(update_fields=["copied"])
        store_figures(run, run.rules_version or 0)
