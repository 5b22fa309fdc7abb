"""The cards of the home page."""

from dataclasses import dataclass

from tasks_app.catalog.covers import cover_of
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.leaderboards.boards import Board
from tasks_app.submissions.models import Run


@dataclass(frozen=True, slots=True)
class Standing:
    entries: int
    leader: Run | None
    """The best ranked model of the soundest table. Baselines are not models."""


def task_cards(version: EditionVersion) -> list[tuple[LevelSet, str, Standing]]:
    return [(level_set, cover_of(level_set), _standing(Board(level_set))) for level_set in version.tasks]


def _standing(board: Board) -> Standing:
    def build() -> Standing:
        runs = (
            entry.run for _, entry in board.entries if entry.rank and not entry.run.submission.is_baseline
        )
        return Standing(len(board.entries), next(runs, None))

    return board.cached("standing", build, with_people=False)
