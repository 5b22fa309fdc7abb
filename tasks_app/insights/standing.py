"""Where a run that its board does not rank would stand among those that it does."""

from collections import defaultdict
from dataclasses import dataclass

from scoring.reports.comparison import MAX_COMPARED
from scoring.stats.comparison import rank_among
from scoring.stats.intervals import RankRange
from scoring.stats.scores import Scores, rank_ranges
from tasks_app.submissions.models import Run


@dataclass(frozen=True, slots=True)
class Standing:
    run: Run
    rank: RankRange
    among: int
    """The ranked public models of its table, and itself."""
    neighbours: list[tuple[Run, Scores]]
    """The run and its nearest rivals, best first, on the levels that count for it."""

    @property
    def entries(self) -> list[str]:
        rivals = [run for run, _ in self.neighbours if run != self.run]
        return [str(run.submission_id) for run in (self.run, *rivals)]


def standings(runs: list[Run]) -> list[Standing]:
    """For the runs that are private or partial."""
    unlisted = {run.level_set_id: run for run in runs if _needs_standing(run)}
    rivals = defaultdict(list)
    for rival in Run.objects.published().filter(level_set__in=unlisted).select_related("submission__owner"):
        run = unlisted[rival.level_set_id]
        rival.level_set = run.level_set
        if rival.protocol == run.protocol and rival.is_ranked and not rival.submission.is_baseline:
            rivals[run].append(rival)
    return [_standing(run, rivals[run]) for run in unlisted.values()]


def _needs_standing(run: Run) -> bool:
    if run.is_ranked:
        return not run.submission.is_public
    return run.scores.judged > 0 and not (run.is_doubted or run.level_set.edition.sealed)


def _standing(run: Run, rivals: list[Run]) -> Standing:
    levels = run.shown.counted
    field = [(each, each.scores.only(levels)) for each in (*rivals, run)]
    if run.scores.totals_only:
        rank = rank_ranges([scores for _, scores in field])[-1]
    else:
        rank = rank_among(run.scores.points[levels], [rival.scores.points[levels] for rival in rivals])
    passed = {each: scores.earned for each, scores in field}
    nearest = sorted(field, key=lambda pair: (pair[0] != run, abs(passed[pair[0]] - passed[run])))
    return Standing(run, rank, len(field), sorted(nearest[:MAX_COMPARED], key=lambda pair: -passed[pair[0]]))
