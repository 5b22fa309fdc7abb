"""A board as data. The API, the JSON file and the CSV file all give these same figures."""

from typing import TypedDict

from rest_framework.renderers import JSONRenderer

from tasks_app.catalog.export import Provenance, provenance
from tasks_app.catalog.models import EditionVersion
from tasks_app.leaderboards.boards import Board, Entry, Table
from tasks_app.play.export import HumanData, human_data


class SplitData(TypedDict):
    passed: float
    total: int


class EntryData(TypedDict):
    model: str
    submission: str
    entry: str
    origin: str
    tags: list[str]
    organisation: str
    uploader: str
    baseline: bool
    verified_entry: bool
    looks_copied: bool
    unranked_reason: str | None
    caveats: list[str]
    runs_behind: int
    confirmed_passes: int | None
    replay_passed: float | None
    table: str
    rank: list[int] | None
    passed: float | None
    total: int
    pass_rate: float | None
    interval: list[float] | None
    mean_score: float | None
    mean_score_interval: list[float] | None
    step_efficiency: float | None
    input_tokens: float | None
    output_tokens: float | None
    steps: float | None
    invalid_actions: float | None
    input_price: float | None
    output_price: float | None
    cost: float | None
    on_frontier: bool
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


class BoardData(Provenance):
    metric: str
    split_by: str
    chance: float | None
    human: HumanData | None
    entries: list[EntryData]


def board_json(version: EditionVersion, board: Board) -> bytes:
    """Its `BoardData`. It is cached as text, since encoding a thousand entries costs more than a request."""
    origin = provenance(version, board.level_set)

    def build() -> bytes:
        data: BoardData = {
            **origin,
            "metric": board.level_set.task.metric,
            "split_by": board.facet,
            "chance": board.level_set.chance,
            "human": human_data(board.human, board.level_set),
            "entries": [_entry_data(*each) for each in board.entries],
        }
        return JSONRenderer().render(data)

    return board.cached(f"json {origin}", build)


def _entry_data(table: Table, entry: Entry) -> EntryData:
    run = entry.run
    submission, tally, scores = run.submission, run.tally, run.scores
    return EntryData(
        model=submission.model,
        submission=str(submission.pk),
        entry=str(submission.pk),
        origin=submission.origin,
        tags=submission.tags,
        organisation=submission.organisation,
        uploader=submission.uploader,
        baseline=submission.is_baseline,
        verified_entry=submission.verified,
        looks_copied=any(caveat.key == "copied" for caveat in run.caveats),
        unranked_reason=run.unranked_for.reason if run.unranked_for else None,
        caveats=[caveat.reason for caveat in run.caveats],
        runs_behind=entry.runs_behind,
        confirmed_passes=None if tally.replay_passed is None else tally.confirmed_claims,
        replay_passed=tally.replay_passed,
        table=table.protocol.venue.key,
        rank=list(entry.rank) if entry.rank else None,
        passed=None if run.is_withheld else scores.passed,
        total=scores.total,
        pass_rate=None if run.is_withheld else scores.pass_rate,
        interval=None if run.is_withheld else list(scores.interval),
        mean_score=scores.mean_score,
        mean_score_interval=tally.score_interval,
        step_efficiency=scores.step_efficiency,
        input_tokens=run.effort.input_tokens,
        output_tokens=run.effort.output_tokens,
        steps=run.effort.steps,
        invalid_actions=run.effort.invalid_actions,
        input_price=submission.input_price,
        output_price=submission.output_price,
        cost=run.cost,
        on_frontier=bool(table.cost_chart and run in table.cost_chart.frontier),
        on_human_levels=entry.on_human_levels,
        answered=scores.answered,
        coverage=scores.coverage,
        evidence=tally.evidence,
        reach=run.reach,
        tools=submission.tools,
        token_limit=submission.token_limit,
        visual_input=submission.visual_input,
        rules_version=run.rules_version,
        submitted_at=submission.created_at.isoformat(timespec="seconds"),
        kinds=tally.kinds,
        splits={
            split.value: SplitData(passed=scores.passed_on(split.levels), total=split.size)
            for split in entry.splits
        },
    )
