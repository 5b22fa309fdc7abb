"""Prepares a throwaway site for measuring. It runs inside `arena shell`."""

import time
import uuid
from copy import copy
from typing import TypeVar

import numpy as np
from django.db import connection, transaction

from scoring.stats.scores import Scores
from tasks_app.submissions.baselines import queue_missing_baselines
from tasks_app.submissions.models import Job, Prediction, Result, Run, State, Submission

M = TypeVar("M", Run, Submission)


def await_baselines() -> None:
    """They are scored in the background after an ingest, on the cores that are about to be measured."""
    queue_missing_baselines()
    while Job.objects.filter(state__in=[State.QUEUED, State.RUNNING]).exists():
        time.sleep(0.2)


@transaction.atomic
def fill(copies: int, task: str) -> None:
    """Copy the latest upload, with its verdicts on one task but without its replies' text.

    Each copy gets random score vectors, so that ranks differ, and is cleared of any doubt, to have one.
    """
    random, original = np.random.default_rng(0), Submission.objects.exclude(owner=None).latest("created_at")
    submissions = Submission.objects.bulk_create(
        _copy(original, pk=uuid.uuid4(), model=f"Copy {number}", cleared=True) for number in range(copies)
    )
    skills = random.random(copies)
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # copies need no foreign key checks
        for run in original.runs.select_related("level_set"):
            rates = random.random((copies, run.level_set.ranked_count)) < skills[:, None]
            runs = Run.objects.bulk_create(
                _copy(
                    run,
                    pk=None,
                    submission=submission,
                    vector=Scores.of(passes, passes, passes * 0).to_bytes(),
                )
                for submission, passes in zip(submissions, rates.astype(float), strict=True)
            )
            if run.level_set.task_name == task:
                cursor.execute(_copy_rows_sql(), {"original": run.pk, "copies": [each.pk for each in runs]})
        cursor.execute("ANALYZE")


def _copy(original: M, **changes: object) -> M:
    twin = copy(original)
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin


def _copy_rows_sql() -> str:
    predictions, results = Prediction._meta.db_table, Result._meta.db_table
    row = _columns(Prediction, but={"id", "run_id", "reply"})
    verdict = _columns(Result, but={"id", "prediction_id"})
    return f"""
        WITH old AS MATERIALIZED (
            SELECT {row}, {verdict} FROM {predictions} JOIN {results} ON prediction_id = {predictions}.id
            WHERE run_id = %(original)s
        ), new AS (
            INSERT INTO {predictions} (run_id, {row})
            SELECT run, {row} FROM unnest(%(copies)s::bigint[]) run, old ORDER BY run, level_id
            RETURNING id, level_id
        )
        INSERT INTO {results} (prediction_id, {verdict})
        SELECT new.id, {verdict} FROM new JOIN old USING (level_id)
    """


def _columns(model: type[Prediction] | type[Result], but: set[str]) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.fields if field.column not in but)
