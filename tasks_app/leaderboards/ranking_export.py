"""A ranking as data, with the same figures as its page."""

from typing import TypedDict

from scoring.stats.headline import Headline
from tasks_app.leaderboards.ranking import Ranking, Row, Table


class FigureData(TypedDict):
    score: float | None
    interval: list[float] | None


class RowData(FigureData):
    model: str
    rank: list[int] | None
    uploader: str
    tags: list[str]
    baseline: bool
    table: str
    reach: float | None
    submissions: list[str]
    tasks: dict[str, float | None]
    caveats: list[str]


class TableData(TypedDict):
    table: str
    reach: float | None
    levels: int
    chance: float
    people: FigureData | None


class RankingData(TypedDict):
    ranking: str
    subset: str | None
    figure: str
    method: str
    versions: dict[str, int]
    tables: list[TableData]
    entries: list[RowData]


def ranking_data(ranking: Ranking, tables: list[Table], rows: list[Row]) -> RankingData:
    return RankingData(
        ranking=ranking.key,
        subset=ranking.subset.key if ranking.subset else None,
        figure=ranking.formula.name,
        method=ranking.formula.method,
        versions={each.task_name: each.last_version for each in ranking.level_sets},
        tables=[
            TableData(
                table=table.protocol.venue.key,
                reach=table.protocol.reach or None,
                levels=table.size,
                chance=table.chance,
                people=_figure(table.people) if table.people else None,
            )
            for table in tables
        ],
        entries=[_row_data(row) for row in sorted(rows, key=lambda row: row.submission.is_baseline)],
    )


def _figure(headline: Headline | None) -> FigureData:
    return FigureData(
        score=headline.score if headline else None, interval=list(headline.interval) if headline else None
    )


def _row_data(row: Row) -> RowData:
    return {
        "model": row.submission.model,
        **_figure(row.headline),
        "rank": list(row.headline.rank) if row.headline and row.headline.rank else None,
        "uploader": row.submission.uploader,
        "tags": row.submission.tags,
        "baseline": row.submission.is_baseline,
        "table": row.protocol.venue.key,
        "reach": row.protocol.reach or None,
        "submissions": list(dict.fromkeys(str(run.submission_id) for run in row.present)),
        "tasks": {run.level_set.task_name: run.scores.rate if run.is_ranked else None for run in row.present},
        "caveats": [f"{run.level_set.task_name}: {caveat}" for run in row.present for caveat in run.caveats],
    }
