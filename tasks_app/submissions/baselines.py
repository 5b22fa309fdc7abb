"""The built-in baselines' entries. Each is stored with blank answers, which its jobs make and then judge."""

from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from scoring.core.benchmarks import GENERATED, PRACTICE
from scoring.core.task import Baseline
from scoring.core.verdict import ReplyState
from scoring.datasets.practice import baselines_of, practice_tasks
from scoring.stats.protocols import TURN_BY_TURN
from tasks_app.catalog.models import Edition, LevelSet
from tasks_app.common.bulk import copy_rows
from tasks_app.submissions import queue
from tasks_app.submissions.models import Prediction, Run, Submission, Visibility
from tasks_app.submissions.removal import delete_submission


def queue_missing_baselines() -> None:
    """Give each current board the baselines that it lacks, however and whenever its levels were loaded.

    The practice edition gets its own as it is loaded.
    """
    versions = {task.name: task.practice.version for task in practice_tasks() if task.practice}
    entered = Run.objects.filter(submission__owner=None, level_set=OuterRef("pk"))
    level_sets = (
        LevelSet.objects.filter(
            task_name__in=versions, last_version=F("edition__version"), ranked_count__gt=0
        )
        .exclude(edition__slug=PRACTICE.slug)
        .annotate(entered=Subquery(entered.values("submission__settings__baseline_version")[:1]))
        .select_related("edition")
        .defer("findings")
    )
    for level_set in level_sets:
        if level_set.entered != versions[level_set.task_name] and _baselines_for(level_set):
            queue_baselines(level_set)


@transaction.atomic
def queue_baselines(level_set: LevelSet) -> None:
    """Enter today's baselines on a board, in place of any earlier ones."""
    assert level_set.task.practice
    edition = Edition.objects.select_for_update(no_key=True).get(pk=level_set.edition_id)  # one at a time
    for earlier in Submission.objects.filter(owner=None, runs__level_set=level_set):
        delete_submission(earlier)
    levels = list(level_set.levels.filter(unranked_reason="").values_list("pk", flat=True))
    for name, baseline in _baselines_for(level_set).items():
        submission = Submission.objects.create(
            version=edition.versions.get(number=edition.version),
            model=name,
            notes=baseline.method,
            visibility=Visibility.PUBLIC,
            settings={"baseline_version": level_set.task.practice.version},
        )
        # In a game it stands beside the models that played, and not among the lists of actions.
        played = level_set.task.played_protocol == TURN_BY_TURN.key
        run = submission.runs.create(level_set=level_set, played=played)
        copy_rows(
            Prediction,
            ["run", "level", "repeat", "state", "note", "suspect"],
            ([run.pk, level, 1, ReplyState.COMPLETE, "", ""] for level in levels),
        )
        queue.schedule(run)


def _baselines_for(level_set: LevelSet) -> dict[str, Baseline]:
    """A solver is sure to finish only on the practice levels, and its answers would spoil any others."""
    task, benchmark = level_set.task, level_set.edition.benchmark
    if benchmark == PRACTICE:
        return baselines_of(task)
    return {
        name: baseline
        for name, baseline in baselines_of(task).items()
        if task.practice
        and baseline is not task.practice.solver
        and (benchmark == GENERATED or not baseline.needs_own_levels)
    }
