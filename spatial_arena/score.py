"""`arena score`: the site's own reader, rules and figures, with no database or server."""

import argparse
import json
from collections import defaultdict

import numpy as np

import scoring
from scoring import Status
from scoring.core.values import Record, counted
from scoring.datasets.subsets import Facets
from scoring.predictions import ReplyState
from scoring.stats.scores import Scores
from scoring.stats.tally import Tally
from spatial_arena import options as shared
from spatial_arena.console import (
    command,
    say,
    say_some,
    tell_caveats,
    tell_suspect,
)
from spatial_arena.offline import Judged, LocalRun, Scorer, effort_of, fault_in
from spatial_arena.tables import scores_table

MISHAPS = {
    "Unreadable": Status.INVALID_OUTPUT,
    "Cut off": ReplyState.TRUNCATED,
    "Refused": ReplyState.REFUSED,
    "Errors": ReplyState.ERROR,
    "Unscorable": Status.UNSCORABLE,
}


@command
def main(argv: list[str]) -> int:
    options = _parse(argv)
    scorer = Scorer(options, [options.data])
    data, judged = scorer.data, scorer.judge(options.files)
    if fault := fault_in(judged):
        say(fault)
        return 1
    _tell_suspects(data, judged)
    _tell_remedies(data, judged)
    _tell_differences(judged)
    _tell_uncounted(data, judged)
    runs = scorer.runs(judged)
    tallies = {task: run.tally for task, run in runs.items()}
    tell_caveats(_caveats(tallies))
    print(_as_json(scorer, runs, judged) if options.json else _as_table(tallies))
    return 0


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="arena score", description="Score prediction files offline.")
    parser.add_argument("data", metavar="DATA", help=shared.DATA_HELP)
    parser.add_argument("files", metavar="FILE", nargs="+", help="prediction files, or folders of them")
    parser.add_argument("--json", action="store_true", help="print the summary and every result as JSON")
    shared.add_subset(parser)
    shared.add_scenes(parser)
    shared.add_reading(parser)
    return parser.parse_intermixed_args(argv)


def _tell_suspects(data: scoring.Dataset, judged: Judged) -> None:
    replays = defaultdict(list)
    for row, _ in judged:
        if row.suspect:
            replays[row.suspect].append(row.without_claim().judge(data[row.task][row.id]))
    for cause, verdicts in replays.items():
        tell_suspect(cause, len(verdicts))
        if replayed := [verdict.passed for verdict in verdicts if verdict.status is not Status.UNSCORABLE]:
            say(f"  Judged without the harness’s verdict, {sum(replayed):,} of {len(replayed):,} pass.")
        if missing := len(verdicts) - len(replayed):
            say(f"  {missing:,} could not be replayed. That needs the scenes, which --scenes gives.")


def _tell_remedies(data: scoring.Dataset, judged: Judged) -> None:
    """Verdicts are shown to anyone, so they say what a level lacks but not how to add it."""
    pages = (data[row.task][row.id].page for row, verdict in judged if verdict.status is Status.UNSCORABLE)
    for remedy, page in {page.remedy: page for page in pages if page.remedy}.items():
        say(f"Some answers could not be scored. {page.cannot_play} {remedy}")


def _tell_differences(judged: Judged) -> None:
    lines = [
        f"  {row.task} {row.id} {'passes' if verdict.passed else 'does not pass'} here: {verdict.reason}"
        for row, verdict in judged
        if row.claimed not in (None, verdict.passed) and verdict.status is not Status.UNSCORABLE
    ]
    if lines:
        say(f"The file’s own verdict differs from ours on {counted(len(lines), 'answer')}:")
        say_some(lines)


def _tell_uncounted(data: scoring.Dataset, judged: Judged) -> None:
    unranked = sum(bool(data[row.task][row.id].unranked_reason) for row, _ in judged)
    if unranked:
        say(f"Left out of the rates: {counted(unranked, 'answer')} to unranked levels.")
    if reasons := [verdict.reason for _, verdict in judged if verdict.status is Status.UNSCORABLE]:
        say(f"{counted(len(reasons), 'answer')} could not be judged. The first: {reasons[0]}")


def _as_json(scorer: Scorer, runs: dict[str, LocalRun], judged: Judged) -> str:
    results = [
        {
            "task": row.task,
            "id": row.id,
            "repeat": row.repeat,
            "status": verdict.status,
            "score": verdict.score,
            "errors": verdict.errors,
            "reason": verdict.reason,
            "evidence": verdict.evidence,
            "state": row.state,
            "claimed": row.claimed,
            **effort_of(row, verdict)._asdict(),
            "facets": scorer.data[row.task][row.id].facets(),
        }
        for row, verdict in judged
    ]
    figures = [
        {"name": formula.name, "benchmark": key, "score": headline.score, "interval": headline.interval}
        for key, (formula, headline) in scorer.headlines(runs).items()
    ]
    return json.dumps(
        {
            "headline": figures[-1] if figures else None,
            "headlines": figures,
            "tasks": {task: run.scores.summary() for task, run in runs.items()},
            "intervals": {task: run.scores.interval for task, run in runs.items()},
            "facets": {task: _by_facet(task, run.scores, scorer.facets[task]) for task, run in runs.items()},
            "effort": {task: run.effort._asdict() for task, run in runs.items()},
            "caveats": _caveats({task: run.tally for task, run in runs.items()}),
            "results": results,
        }
    )


def _by_facet(task: str, scores: Scores, levels: Facets) -> dict[str, dict[str, Record]]:
    """For each facet, the figures on the levels with each of its values."""
    found: dict[str, dict[str, Record]] = {}
    for facet in scoring.TASKS[task].facets:
        values = np.array([level.get(facet, "") for level in levels.values()])
        splits = {value: scores.only(values == value) for value in dict.fromkeys(values.tolist()) if value}
        found[facet] = {
            value: {**split.summary(), "rate": split.rate, "interval": split.interval}
            for value, split in splits.items()
        }
    return found


def _caveats(tallies: dict[str, Tally]) -> dict[str, list[str]]:
    return {task: list(map(str, run.caveats())) for task, run in tallies.items()}


def _as_table(tallies: dict[str, Tally]) -> str:
    columns = {
        heading: {task: str(run.kinds.get(kind, 0)) for task, run in tallies.items()}
        for heading, kind in MISHAPS.items()
        if any(kind in run.kinds for run in tallies.values())
    }
    columns["Evidence"] = {task: run.evidence for task, run in tallies.items()}
    return scores_table({task: run.scores.summary() for task, run in tallies.items()}, columns)
