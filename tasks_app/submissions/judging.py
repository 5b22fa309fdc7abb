"""What a worker does with a job: judge, write the results once, and publish when all is in."""

import logging

from django.db import transaction

import scoring
from scoring.core.values import storable
from tasks_app.catalog.models import StoredScenes
from tasks_app.common.bulk import copy_rows
from tasks_app.submissions import queue
from tasks_app.submissions.figures import store_figures
from tasks_app.submissions.models import Job, Result, State, Submission

logger = logging.getLogger(__name__)

VERDICT_FIELDS = ["status", "score", "reason", "errors", "detail", "evidence", "efficiency"]

Verdicts = dict[int, tuple[scoring.Verdict, bool | None]]
"""By prediction: its verdict, and whether it repeats the published answer."""


class ScorerFaultError(Exception):
    pass


def run_next_job() -> bool:
    """False if no job is waiting."""
    while (job_id := queue.next_in_turn()) is not None:
        if run_job(job_id):
            return True
    return False


def run_job(job_id: int) -> bool:
    """Safe to call twice, and at the same time. False if the job was not there to be claimed."""
    if (job := queue.claim(job_id)) is None:
        return False
    try:
        with queue.lease_renewed(job):
            _record(job, _judge(job))
    except ScorerFaultError as fault:
        queue.give_up(job, str(fault))
    except Exception:
        logger.exception("Job %s failed", job_id)
        queue.give_up(job, "the worker met an error, which is in the site’s log.")
    return True


def _judge(job: Job) -> Verdicts:
    run, scenes = job.run, StoredScenes()
    predictions = run.predictions.filter(level__position__range=(job.first_position, job.last_position))
    levels = run.level_set.levels.filter(pk__in=predictions.values("level")).in_bulk()
    problems = {pk: level.problem_with(scenes, run.submission.reach) for pk, level in levels.items()}
    verdicts = {}
    for prediction in predictions.iterator(chunk_size=500):
        prediction.level, problem = levels[prediction.level_id], problems[prediction.level_id]
        if (verdict := prediction.as_row().judge(problem)).is_fault:
            raise ScorerFaultError(f"the scorer broke on {prediction.level}.")
        copied = problem.repeats_reference(prediction.answer_in(problem)) if verdict.passed else None
        verdicts[prediction.pk] = verdict, copied
    return verdicts


@transaction.atomic
def _record(job: Job, verdicts: Verdicts) -> None:
    rules_version = job.run.level_set.task.rules_version
    submission = queue.lock_submission(job)
    if submission is None or not queue.still_held(job).update(state=State.DONE, rules_version=rules_version):
        return
    if job.rules_version or job.run.rules_version:  # scored before, perhaps under these very rules
        Result.objects.filter(prediction__in=list(verdicts), rules_version=rules_version).delete()
    rows = (
        [prediction_id, rules_version, copied, *(storable(getattr(verdict, name)) for name in VERDICT_FIELDS)]
        for prediction_id, (verdict, copied) in verdicts.items()
    )
    copy_rows(Result, ["prediction", "rules_version", "copied", *VERDICT_FIELDS], rows)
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
        store_figures(run, run.level_set.task.rules_version)
    submission.state = State.DONE
    submission.save(update_fields=["state", "updated_at"])
