"""Fills a throwaway site with copies of its latest submission. It runs inside `arena shell`."""

import uuid

import numpy as np
from django.db import connection, transaction

from scoring.tally import Scores
from tasks_app.submissions.models import Prediction, Result, Run, Submission


@transaction.atomic
def fill(copies: int) -> None:
    """All is copied but the replies' text. Each copy gets a random score vector, so that ranks differ."""
    random, original = np.random.default_rng(0), Submission.objects.latest("created_at")
    runs = list(original.runs.select_related("level_set"))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # copies need no foreign key checks
    for number in range(copies):
        submission = Submission.objects.get(pk=original.pk)
        submission.pk, submission.model = uuid.uuid4(), f"Copy {number}"
        submission.save(force_insert=True)
        skill = random.random()
        for run in runs:
            passes = (random.random(run.level_set.ranked_count) < skill).astype(float)
            copy = Run.objects.get(pk=run.pk)
            copy.pk, copy.submission, copy.vector = (
                None,
                submission,
                Scores(passes, passes, passes * 0).to_bytes(),
            )
            copy.save()
            _copy_rows(run, copy)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _copy_rows(original: Run, copy: Run) -> None:
    predictions, results = Prediction._meta.db_table, Result._meta.db_table
    row = _columns(Prediction, but={"id", "run_id", "reply"})
    verdict = _columns(Result, but={"id", "prediction_id"})
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH new AS (
                INSERT INTO {predictions} (run_id, reply, {row})
                SELECT %(copy)s, '', {row} FROM {predictions} WHERE run_id = %(original)s
                RETURNING id, level_id
            )
            INSERT INTO {results} (prediction_id, {verdict})
            SELECT new.id, {verdict} FROM new
            JOIN {predictions} old ON old.level_id = new.level_id AND old.run_id = %(original)s
            JOIN {results} ON prediction_id = old.id
            """,
            {"copy": copy.pk, "original": original.pk},
        )


def _columns(model: type[Prediction] | type[Result], but: set[str]) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.fields if field.column not in but)
