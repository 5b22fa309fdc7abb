from scoring.core.values import printable
from tasks_app.catalog.models import LevelSet


def rescore_attempts(level_set: LevelSet) -> int:
    """Judge again the answers given under older rules, so that people and models face the same ones."""
    rules_version = level_set.task.rules_version
    outdated = level_set.attempts.filter(rules_version__lt=rules_version).select_related("level__level_set")
    count = 0
    for attempt in outdated.iterator():
        if not (verdict := attempt.level.problem.judge(attempt.answer)).is_fault:
            count += outdated.filter(pk=attempt.pk).update(
                status=verdict.status,
                score=verdict.score,
                efficiency=verdict.efficiency,
                reason=printable(verdict.reason),
                rules_version=rules_version,
            )
    return count
