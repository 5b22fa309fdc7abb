"""Taking a faulty level out of every rate, for people and models alike, and putting it back."""

from django.core.exceptions import ValidationError
from django.db import transaction

from tasks_app.catalog.models import Level, LevelSet, counted_levels
from tasks_app.submissions.figures import store_figures


def check_withdrawal(level: Level) -> None:
    """Raises `ValidationError` unless the level may be withdrawn."""
    if level.level_set.edition.sealed:
        raise ValidationError(
            "The edition is sealed, and the change in each entry’s total would tell its verdict on this "
            "level. Withdraw it once the edition has closed."
        )
    if level.unranked_reason:
        raise ValidationError("The level is unranked, so it counts towards nothing already.")
    if not level.level_set.levels.filter(counted_levels()).exclude(pk=level.pk).exists():
        raise ValidationError("It is the last level that counts in its task.")


@transaction.atomic
def set_withdrawn(level: Level, reason: str) -> None:
    """Withdraw a level for a public reason or, with none, restore it. May raise `ValidationError`.

    No answer, verdict or attempt changes, so restoring it brings every figure back.
    """
    level_set = LevelSet.objects.select_for_update(no_key=True).get(pk=level.level_set_id)
    if reason:
        check_withdrawal(level)
    stored = level_set.levels.filter(pk=level.pk)
    change = bool(reason) - stored.exclude(withdrawn_reason="").count()
    stored.update(withdrawn_reason=reason)
    if not change:
        return
    size = level_set.counted_size
    if level_set.chance is not None and (chance := level.problem.chance()) is not None:
        level_set.chance = max((level_set.chance * size - change * chance) / (size - change), 0)
    level_set.withdrawn_count += change
    level_set.revision += 1
    level_set.save(update_fields=["chance", "withdrawn_count", "revision"])
    for run in level_set.runs.select_for_update(no_key=True):  # also any that a worker is about to score
        if run.rules_version is not None:
            store_figures(run, run.rules_version)
