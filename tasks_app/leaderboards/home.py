"""The cards of the home page."""

from dataclasses import dataclass

from tasks_app.catalog.covers import cover_of
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.leaderboards.boards import published_runs
from tasks_app.leaderboards.stamps import cached, entries_stamp
from tasks_app.leaderboards.tables import in_tables


@dataclass(frozen=True, slots=True)
class Standing:
    entries: int
    leader: str = ""
    """The best ranked model of the board's first table. Baselines never lead."""
    pass_rate: float = 0


def task_cards(version: EditionVersion) -> list[tuple[LevelSet, str, Standing]]:
    level_sets = version.tasks
    standings = cached(["home", entries_stamp(level_sets)], lambda: [_standing(each) for each in level_sets])
    return [(each, cover_of(each), standing) for each, standing in zip(level_sets, standings, strict=True)]


def _standing(level_set: LevelSet) -> Standing:
    entries = [run for _, runs in in_tables(published_runs(level_set)) for run in runs]
    models = [run for run in entries if not (run.submission.is_baseline or run.is_doubted)]
    most = max((run.scores.passed for run in models), default=0)
    for run in models:
        # Declaring a run complete does not lift it over one that passes more.
        if run.is_ranked and run.scores.passed and (run.scores.passed == most or not run.scores.is_partial):
            return Standing(len(entries), run.submission.model, run.scores.pass_rate)
    return Standing(len(entries))
