"""What a worker does with a job: judge, write the results once, and publish when all is in."""

import logging

from django.db import transaction

import scoring
from scoring.core.values import storable
from scoring.datasets.practice import baseline_answer
from tasks_app.catalog.models import StoredScenes
from tasks_app.common.bulk import copy_rows
from tasks_app.submissions import queue
from tasks_app.submissions.baselines import baselines_for
from tasks_app.submissions.figures import store_figures
from tasks_app.submissions.models import Job, Prediction, Result, Run, State, Submission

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
    stretch = job.first_position, job.last_position
    predictions = run.predictions.filter(level__position__range=stretch).defer("reasoning")
    levels = run.level_set.levels.filter(pk__in=predictions.values("level")).in_bulk()
    problems = {pk: level.problem_with(scenes, run.submission.reach) for pk, level in levels.items()}
    if run.submission.is_baseline:
        _make_answers(run, list(predictions.filter(answer__isnull=True, reply__isnull=True)), problems)
    verdicts = {}
    for prediction in predictions.iterator(chunk_size=500):
        prediction.level = levels[prediction.level_id]
        verdicts[prediction.pk] = _verdict(prediction, problems[prediction.level_id])
    return verdicts


def _make_answers(run: Run, blanks: list[Prediction], problems: dict[int, scoring.Level]) -> None:
    """A baseline always gives the same answer, so a job that runs twice writes the same twice."""
    for blank in blanks:
        baseline = baselines_for(run.level_set)[run.submission.model]
        blank.answer = baseline_answer(baseline, problems[blank.level_id])
    Prediction.objects.bulk_update(blanks, ["answer"])


def _verdict(prediction: Prediction, problem: scoring.Level) -> tuple[scoring.Verdict, bool | None]:
    if (verdict := prediction.as_row().judge(problem)).is_fault:
        raise ScorerFaultError(f"the scorer broke on {prediction.level}.")
    return verdict, problem.repeats_reference(prediction.answer_in(problem)) if verdict.passed else None


@transaction.atomic
def _record(job: Job, verdicts: Verdicts) -> None:
    rules_version = job.run.level_set.task.rules_version
    submission = queue.lock_submission(job)
    if submission is None or not queue.still_held(job).update(state=State.DONE):
        return
    _write_results(verdicts, rules_version)
    if not Job.objects.filter(run__submission=submission).exclude(state=State.DONE).exists():
        _publish(submission, list(submission.runs.select_related("level_set")))


def judge_at_once(prediction: Prediction, problem: scoring.Level) -> None:
    """Score one more answer of a run with no job. The caller holds the lock on its submission."""
    run = prediction.run
    _write_results({prediction.pk: _verdict(prediction, problem)}, run.level_set.task.rules_version)
    if run.submission.state == State.DONE:  # or else its last job will publish this too
        _publish(run.submission, [run])


def _write_results(verdicts: Verdicts, rules_version: int) -> None:
    Result.objects.filter(prediction__in=list(verdicts), rules_version=rules_version).delete()
    rows = (
        [prediction_id, rules_version, copied, *(storable(getattr(verdict, name)) for name in VERDICT_FIELDS)]
        for prediction_id, (verdict, copied) in verdicts.items()
    )
    copy_rows(Result, ["prediction", "rules_version", "copied", *VERDICT_FIELDS], rows)


def _publish(submission: Submission, runs: list[Run]) -> None:
    """The figures of all these runs appear at once, and each rests on a single version of the rules."""
    outdated = [run for run in runs if _lacks_results(run)]  # the site was upgraded in mid-run
    for run in outdated:
        queue.schedule(run)
    for run in [] if outdated else runs:
        store_figures(run, run.level_set.task.rules_version)
    submission.state = State.QUEUED if outdated else State.DONE
    submission.save(update_fields=["state", "updated_at"])


def _lacks_results(run: Run) -> bool:
    current = Result.objects.filter(prediction__run=run, rules_version=run.level_set.task.rules_version)
    return current.count() < run.predictions.count()
