"""The cards of the home page."""

from dataclasses import dataclass

from scoring.drawing import Drawing
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.leaderboards.boards import Board
from tasks_app.submissions.models import Run

COVER_DEPTH = 0.55  # how far into a task its cover level lies: the first ones are too plain to show it


@dataclass(frozen=True, slots=True)
class TaskCard:
    cover: Drawing | None
    entries: int
    leader: Run | None
    """The best ranked model of the soundest table. Baselines are not models."""


def task_cards(version: EditionVersion) -> list[tuple[LevelSet, TaskCard]]:
    return [(level_set, _card(Board(level_set))) for level_set in version.tasks]


def _card(board: Board) -> TaskCard:
    def build() -> TaskCard:
        level = board.level_set.levels.get(position=int(board.level_set.level_count * COVER_DEPTH))
        models = (
            entry.run for _, entry in board.entries if entry.rank and not entry.run.submission.is_baseline
        )
        return TaskCard(level.problem.cover(), len(board.entries), next(models, None))

    return board.cached("card", build)
