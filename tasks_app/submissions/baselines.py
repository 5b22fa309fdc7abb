"""The built-in baselines' entries. Each is stored with blank answers, which its jobs make and then judge."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from scoring.core.benchmarks import PRACTICE
from scoring.core.task import Baseline, Task
from scoring.core.verdict import ReplyState
from scoring.datasets.practice import baselines_of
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
    entered = Run.objects.filter(submission__owner=None, level_set=OuterRef("pk"))
    level_sets = (
        LevelSet.objects.filter(last_version=F("edition__version"), ranked_count__gt=0)
        .exclude(edition__slug=PRACTICE.slug)
        .annotate(entered=Subquery(entered.values("submission__settings__baseline_version")[:1]))
        .select_related("edition")
    )
    for level_set in level_sets:
        if level_set.entered == _version(level_set.task) or not baselines_for(level_set):
            continue
        if (
            level_set.task.is_exact or level_set.levels.filter(calibrated__isnull=False).exists()
        ):  # it has scenes
            queue_baselines(level_set)


@transaction.atomic
def queue_baselines(level_set: LevelSet) -> None:
    """Enter today's baselines on a board, in place of any earlier ones."""
    edition = Edition.objects.select_for_update(no_key=True).get(pk=level_set.edition_id)  # one at a time
    for earlier in Submission.objects.filter(owner=None, runs__level_set=level_set):
        delete_submission(earlier)
    levels = list(level_set.levels.filter(unranked_reason="").values_list("pk", flat=True))
    for name, baseline in baselines_for(level_set).items():
        submission = Submission.objects.create(
            version=edition.versions.get(number=edition.version),
            model=name,
            notes=baseline.method,
            visibility=Visibility.PUBLIC,
            settings={"baseline_version": _version(level_set.task)},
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


def baselines_for(level_set: LevelSet) -> Mapping[str, Baseline]:
    """A solver is sure to finish only on the practice levels, and its answers would spoil any others."""
    task, benchmark = level_set.task, level_set.edition.benchmark
    if task.baselines and benchmark == task.benchmark:
        return task.baselines
    return {
        name: each for name, each in baselines_of(task).items() if benchmark == PRACTICE or name != "Solver"
    }


def _version(task: Task) -> int:
    return task.practice.version if task.practice else 1
