"""A board as data. The API, the JSON file and the CSV file all give these same figures."""

from collections.abc import Iterator
from typing import Any, TypedDict

from rest_framework.renderers import JSONRenderer

from tasks_app.catalog.models import EditionVersion
from tasks_app.leaderboards.boards import Board, Entry, Table


class SplitData(TypedDict):
    passed: float
    total: int


class EntryData(TypedDict):
    model: str
    submission: str
    organisation: str
    uploader: str
    baseline: bool
    verified_entry: bool
    looks_copied: bool
    runs_behind: int
    confirmed_passes: int | None
    table: str
    rank: list[int] | None
    passed: float
    total: int
    pass_rate: float
    interval: list[float]
    mean_score: float
    mean_score_interval: list[float]
    step_efficiency: float | None
    on_human_levels: float | None
    answered: int
    coverage: float
    evidence: str
    reach: float | None
    tools: str
    token_limit: int | None
    visual_input: str
    rules_version: int | None
    submitted_at: str
    kinds: dict[str, int]
    splits: dict[str, SplitData]


class HumanData(TypedDict):
    pass_rate: float
    interval: list[float]
    bounds: list[float | None]
    people: int
    attempts: int
    gave_up: int
    left: int
    excluded: int
    median_seconds: float | None
    protocol: str
    comparable: bool


class BoardData(TypedDict):
    edition: str
    version: int
    task: str
    source: str
    verified: bool
    licence: str
    citation: str
    split_by: str
    chance: float | None
    human: HumanData | None
    entries: list[EntryData]


PAIRS = {"rank": ("best", "worst"), "interval": ("low", "high"), "mean_score_interval": ("low", "high")}
PROVENANCE = ("edition", "version", "task", "source", "verified", "licence", "citation")


def board_data(version: EditionVersion, board: Board) -> BoardData:
    level_set, benchmark = board.level_set, version.edition.benchmark
    human, entries = board.cached(
        "data", lambda: (_human_data(board), [_entry_data(table, entry) for table, entry in board.entries])
    )
    return BoardData(
        edition=version.edition.slug,
        version=version.number,
        task=level_set.task_name,
        source=level_set.source,
        verified=level_set.verified,
        licence=benchmark.licence,
        citation=benchmark.citation,
        split_by=board.facet,
        chance=level_set.chance,
        human=human,
        entries=entries,
    )


def board_json(version: EditionVersion, board: Board) -> bytes:
    """Cached as text, since encoding a thousand entries costs far more than finding them."""
    name = f"json {version.pk} {board.level_set.source} {board.level_set.verified}"
    return board.cached(name, lambda: JSONRenderer().render(board_data(version, board)))


def csv_rows(data: BoardData) -> Iterator[list[object]]:
    """One row for each entry, and every row says where its levels came from."""
    board: dict[str, Any] = dict(data)
    rows = [
        _flat(entry, data["split_by"]) | {key: board[key] for key in PROVENANCE} for entry in data["entries"]
    ]
    yield list(rows[0] if rows else ["model", *PROVENANCE])
    yield from (list(row.values()) for row in rows)


def _human_data(board: Board) -> HumanData | None:
    """None until enough people have played."""
    human, play = board.human, board.level_set.task.play
    if not (play and human and human.figures):
        return None
    return HumanData(
        pass_rate=human.figures.rate,
        interval=list(human.figures.interval),
        bounds=[human.lowest_rate, human.highest_rate],
        people=human.people,
        attempts=human.attempts,
        gave_up=human.gave_up,
        left=human.left,
        excluded=human.excluded,
        median_seconds=human.median_seconds,
        protocol=play.label,
        comparable=play.comparable,
    )


def _entry_data(table: Table, entry: Entry) -> EntryData:
    run, submission, scores = entry.run, entry.run.submission, entry.run.scores
    return EntryData(
        model=submission.model,
        submission=str(submission.pk),
        organisation=submission.organisation,
        uploader=submission.uploader,
        baseline=submission.is_baseline,
        verified_entry=submission.verified,
        looks_copied=run.looks_copied,
        runs_behind=entry.runs_behind,
        confirmed_passes=run.confirmed_passes if run.cross_checked else None,
        table=table.key.group.key,
        rank=list(entry.rank) if entry.rank else None,
        passed=scores.passed,
        total=scores.total,
        pass_rate=scores.pass_rate,
        interval=list(scores.interval),
        mean_score=scores.mean_score,
        mean_score_interval=[run.score_low, run.score_high],
        step_efficiency=scores.step_efficiency,
        on_human_levels=entry.on_human_levels,
        answered=scores.answered,
        coverage=scores.coverage,
        evidence=run.evidence,
        reach=run.reach,
        tools=submission.tools,
        token_limit=submission.token_limit,
        visual_input=submission.visual_input,
        rules_version=run.rules_version,
        submitted_at=submission.created_at.isoformat(timespec="seconds"),
        kinds=run.kinds,
        splits={
            value: SplitData(passed=split.passed, total=split.total) for value, split in entry.splits.items()
        },
    )


def _flat(entry: EntryData, facet: str) -> dict[str, object]:
    cells: dict[str, object] = {}
    fields: dict[str, Any] = dict(entry)
    for name, value in fields.items():
        if name in PAIRS:
            cells |= {f"{name}_{end}": value and value[index] for index, end in enumerate(PAIRS[name])}
        elif not isinstance(value, dict):
            cells[name] = value
    for value, split in entry["splits"].items():
        cells[f"pass_rate_{facet}_{value}"] = split["passed"] / split["total"]
    return cells
