"""Models that played step by step were stored as people. Each becomes a submission, with the same ids."""

import uuid
from itertools import groupby
from typing import Any

from django.db import migrations

VERDICT = ("status", "score", "reason", "efficiency")


def fold_entries(apps: Any, schema_editor: object) -> None:
    players = apps.get_model("play", "Player").objects.filter(pool="models")
    for entry in apps.get_model("submissions", "Entry").objects.all():
        fold_entry(apps, entry)
    for attempt in apps.get_model("play", "Attempt").objects.filter(player__in=players, mode="practice"):
        add_episode(apps, attempt, run=None)
    apps.get_model("submissions", "Entry").objects.all().delete()
    players.delete()


def fold_entry(apps: Any, entry: Any) -> None:
    """A submission has one run of a task, so a task's older levels go into further submissions."""
    attempts = entry.player.attempts.select_related("level_set").order_by(
        "-level_set__last_version", "level_set"
    )
    by_level_set = [
        (level_set, list(own)) for level_set, own in groupby(attempts, lambda each: each.level_set)
    ]
    submissions = [new_submission(apps, entry, entry.pk, entry.edition.version)]
    for level_set, own in by_level_set:
        free = (
            each for each in submissions if not each.runs.filter(level_set__task_name=level_set.task_name)
        )
        if (submission := next(free, None)) is None:
            submissions.append(
                submission := new_submission(apps, entry, uuid.uuid4(), level_set.last_version)
            )
        ended = [attempt for attempt in own if attempt.finished_at]
        rules_version = min((attempt.rules_version for attempt in ended), default=None)
        run = submission.runs.create(level_set=level_set, played=True, rules_version=rules_version)
        for attempt in own:
            add_episode(apps, attempt, run)
        for attempt in ended:
            prediction = run.predictions.create(
                level_id=attempt.level_id, repeat=1, answer=attempt.answer, state="complete"
            )
            verdict = {name: getattr(attempt, name) for name in VERDICT}
            prediction.results.create(
                rules_version=rules_version, errors=[], detail={}, evidence="replayed", **verdict
            )


def new_submission(apps: Any, entry: Any, pk: uuid.UUID, version: int) -> Any:
    kept = {name: getattr(entry, name) for name in ("owner_id", "model", "visibility", "hidden_reason")}
    submissions = apps.get_model("submissions", "Submission").objects
    submissions.create(
        pk=pk, version=entry.edition.versions.get(number=version), origin="api", state="done", **kept
    )
    submissions.filter(pk=pk).update(created_at=entry.created_at)
    return submissions.get(pk=pk)


def add_episode(apps: Any, attempt: Any, run: Any) -> None:
    episode = apps.get_model("submissions", "Episode").objects.create(
        pk=attempt.pk,
        run=run,
        level_id=attempt.level_id,
        started_at=attempt.started_at,
        ended=bool(attempt.finished_at),
    )
    turn = apps.get_model("submissions", "Turn")
    turn.objects.bulk_create(
        turn(episode=episode, number=number, action=action) for number, action in enumerate(attempt.log)
    )


class Migration(migrations.Migration):
    dependencies = [("play", "0004_late_answers"), ("submissions", "0003_episodes")]

    operations = [migrations.RunPython(fold_entries)]
