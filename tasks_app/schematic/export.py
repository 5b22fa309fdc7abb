"""A schematic board as data, for the API and the CSV file."""

from typing import TypedDict

from tasks_app.catalog.export import Provenance, provenance
from tasks_app.catalog.models import EditionVersion
from tasks_app.play.export import HumanData, human_data
from tasks_app.schematic.board import Board, Row


class RowData(TypedDict):
    model: str
    entry: str
    uploader: str
    rank: list[int] | None
    passed: float | None
    total: int
    pass_rate: float | None
    interval: list[float] | None
    step_efficiency: float | None
    on_human_levels: float | None
    answered: int
    coverage: float


class BoardData(Provenance):
    human: HumanData | None
    entries: list[RowData]


def board_data(version: EditionVersion, board: Board) -> BoardData:
    return {
        **provenance(version, board.level_set),
        "human": human_data(board.human, board.level_set),
        "entries": [_row_data(row) for row in board.rows],
    }


def _row_data(row: Row) -> RowData:
    scores, shown = row.scores, not row.withheld
    return RowData(
        model=row.entry.model,
        entry=str(row.entry.pk),
        uploader=row.entry.owner.username,
        rank=list(row.rank) if row.rank else None,
        passed=scores.passed if shown else None,
        total=scores.total,
        pass_rate=scores.pass_rate if shown else None,
        interval=list(scores.interval) if shown else None,
        step_efficiency=scores.step_efficiency if shown else None,
        on_human_levels=row.on_human_levels,
        answered=scores.answered,
        coverage=scores.coverage,
    )
