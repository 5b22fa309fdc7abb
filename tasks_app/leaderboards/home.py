"""The cards of the home page."""

from dataclasses import dataclass

from tasks_app.catalog.covers import cover_of
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.leaderboards.boards import published_runs
from tasks_app.leaderboards.stamps import cached, entries_stamp
from tasks_app.leaderboards.tables import GROUPS


@dataclass(frozen=True, slots=True)
class Standing:
    entries: int
    leader: str = ""
    """The best ranked model of those with the soundest evidence. Baselines and copies never lead."""
    pass_rate: float = 0


def task_cards(version: EditionVersion) -> list[tuple[LevelSet, str, Standing]]:
    level_sets = version.tasks
    standings = cached(["home", entries_stamp(level_sets)], lambda: [_standing(each) for each in level_sets])
    return [(each, cover_of(each), standing) for each, standing in zip(level_sets, standings, strict=True)]


def _standing(level_set: LevelSet) -> Standing:
    runs = published_runs(level_set)
    models = [run for run in runs if run.is_ranked and not (run.submission.is_baseline or run.looks_copied)]
    if not models:
        return Standing(len(runs))
    best = min(models, key=lambda run: (GROUPS[run.evidence], run.reach or 0, -run.scores.passed, run.pk))
    return Standing(len(runs), best.submission.model, best.scores.pass_rate)
