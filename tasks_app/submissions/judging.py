"""What a worker does with a job: judge, write the results once, and publish when all is in."""

import logging

import numpy as np
from django.db import transaction

import scoring
from scoring.statistics import clustered_interval
from scoring.tally import Outcome, tally
from scoring.values import storable
from tasks_app.common.bulk import copy_rows
from tasks_app.submissions import queue
from tasks_app.submissions.models import Job, Result, Run, State, Submission

logger = logging.getLogger(__name__)

VERDICT_FIELDS = ["status", "score", "reason", "errors", "detail", "evidence", "efficiency"]

Verdicts = dict[int, scoring.Verdict]


class ScorerFaultError(Exception):
    pass


def run_job(job_id: int) -> None:
    """Safe to call twice, and at the same time."""
    if (job := queue.claim(job_id)) is None:
        return
    try:
        with queue.lease_renewed(job):
            _record(job, _judge(job))
    except ScorerFaultError as fault:
        queue.give_up(job, str(fault))
    except Exception:
        logger.exception("Job %s failed", job_id)
        queue.give_up(job, "the worker met an error, which is in the site’s log.")


def _judge(job: Job) -> Verdicts:
    run, stretch = job.run, (job.first_position, job.last_position)
    predictions = run.predictions.filter(level__position__range=stretch)
    levels = run.level_set.levels.filter(pk__in=predictions.values("level")).in_bulk()
    verdicts = {}
    for prediction in predictions.iterator(chunk_size=500):
        prediction.level = level = levels[prediction.level_id]
        verdict = verdicts[prediction.pk] = prediction.as_row().judge(level.problem)
        if verdict.is_fault:
            raise ScorerFaultError(f"the scorer broke on {level}.")
    return verdicts


@transaction.atomic
def _record(job: Job, verdicts: Verdicts) -> None:
    rules_version = job.run.level_set.task.rules_version
    submission = queue.lock_submission(job)
    if submission is None or not queue.still_held(job).update(state=State.DONE, rules_version=rules_version):
        return
    if job.rules_version is not None:  # it has run before, perhaps under these very rules
        Result.objects.filter(prediction__in=list(verdicts), rules_version=rules_version).delete()
    rows = (
        [prediction_id, rules_version, *(storable(getattr(verdict, name)) for name in VERDICT_FIELDS)]
        for prediction_id, verdict in verdicts.items()
    )
    copy_rows(Result, ["prediction", "rules_version", *VERDICT_FIELDS], rows)
    if not Job.objects.filter(run__submission=submission).exclude(state=State.DONE).exists():
        _publish(submission)


def _publish(submission: Submission) -> None:
    """All of a submission's figures appear at once, and each rests on a single version of the rules."""
    runs = list(submission.runs.select_related("level_set"))
    outdated = Job.objects.none()
    for run in runs:
        outdated |= run.jobs.exclude(rules_version=run.level_set.task.rules_version)
    if outdated.exists():  # the site was upgraded in mid-run
        queue.requeue(outdated)
        return
    for run in runs:
        _store_figures(run)
    submission.state = State.DONE
    submission.save(update_fields=["state", "updated_at"])


def _store_figures(run: Run) -> None:
    run.rules_version = run.level_set.task.rules_version
    clusters = dict(run.level_set.levels.filter(unranked_reason="").values_list("pk", "cluster"))
    results = Result.objects.filter(prediction__run=run, rules_version=run.rules_version)
    outcomes = results.values_list(
        "prediction__level", "status", "score", "efficiency", "evidence", "prediction__state"
    )
    figures = tally(list(clusters), [Outcome(*outcome) for outcome in outcomes])
    run.vector, run.evidence = figures.scores.to_bytes(), figures.evidence
    run.judged, run.kinds = figures.judged, figures.kinds
    run.score_low, run.score_high = clustered_interval(
        np.nan_to_num(figures.scores.scores), list(clusters.values())
    )
    run.save()
