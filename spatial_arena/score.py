"""`arena score`: the site's own reader, rules and figures, with no database or server."""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import asdict

import scoring
from scoring import Status
from scoring.core.values import counted
from scoring.predictions import Options, Reading, ReplyState, examine, files_on_disk
from scoring.stats.tally import Outcome, Tally, tally
from spatial_arena import options as shared
from spatial_arena.console import (
    command,
    say,
    say_some,
    tell_caveats,
    tell_choices,
    tell_reading,
    tell_suspect,
)
from spatial_arena.progress import progress_bar
from spatial_arena.selection import candidates
from spatial_arena.tables import scores_table

Judged = list[tuple[scoring.Prediction, scoring.Verdict]]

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
    data = scoring.load(options.data, options.scenes, options.reach)
    rows = _narrow(options, data, _read(options, data).rows)
    judged = [(row, row.judge(data[row.task][row.id])) for row in progress_bar(rows, unit="answer", delay=1)]
    if faulty := [row for row, verdict in judged if verdict.is_fault]:
        say(f"The scorer broke on {faulty[0].task} {faulty[0].id}, so there is no score.")
        return 1
    _tell_suspects(data, judged)
    _tell_differences(judged)
    _tell_uncounted(data, judged)
    tallies = _tallies(data, judged)
    tell_caveats(_caveats(tallies))
    print(_as_json(tallies, judged) if options.json else _as_table(tallies))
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


def _read(options: argparse.Namespace, data: scoring.Dataset) -> Reading:
    choices = Options(
        task=options.task,
        id_column=options.id_column,
        reply_column=options.reply_column,
        model=options.source_model,
    )
    reading = examine(files_on_disk(options.files), data, choices)
    if reading.problems:
        raise scoring.InputError(*reading.problems)
    skipped = [(file.file, file.reason) for file in reading.skipped]
    tell_choices(map(asdict, reading.files), asdict(reading.example) if reading.example else None)
    tell_reading(skipped, Counter(each.reason for each in reading.dropped), reading.warnings)
    return reading


def _narrow(
    options: argparse.Namespace, data: scoring.Dataset, rows: list[scoring.Prediction]
) -> list[scoring.Prediction]:
    """Take every level outside the subset out of `data`, and give the rows that answer the rest."""
    if not (options.subset or options.limit):
        return rows
    chosen = shared.selection(options).pick({task: candidates(levels) for task, levels in data.items()})
    for task, ids in chosen.items():
        data[task] = {level_id: data[task][level_id] for level_id in ids}
    if not (kept := [row for row in rows if row.id in data[row.task]]):
        raise scoring.InputError(scoring.Problem("The files answer none of the subset’s levels."))
    if len(kept) < len(rows):
        say(f"Left out {counted(len(rows) - len(kept), 'answer')} to levels outside the subset.")
    return kept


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


def _tallies(data: scoring.Dataset, judged: Judged) -> dict[str, Tally]:
    outcomes = defaultdict(list)
    for row, verdict in judged:
        outcomes[row.task].append(_outcome(row, verdict, data[row.task][row.id]))
    return {
        task: tally(
            {each.id: each.cluster for each in data[task].values() if not each.unranked_reason},
            outcomes[task],
            scoring.TASKS[task].metric,
        )
        for task in scoring.TASKS
        if task in outcomes
    }


def _outcome(row: scoring.Prediction, verdict: scoring.Verdict, level: scoring.Level) -> Outcome:
    return Outcome(
        *(row.id, verdict.status, verdict.score, verdict.efficiency, verdict.evidence),
        *(row.state, row.claimed, row.suspect),
        copied=level.repeats_reference(row.answer_in(level)) if verdict.passed else None,
        cross_checked="replay_agrees" in verdict.detail,
        replay_agrees=verdict.detail.get("replay_agrees"),
    )


def _as_json(tallies: dict[str, Tally], judged: Judged) -> str:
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
        }
        for row, verdict in judged
    ]
    tasks = {task: run.scores.summary() for task, run in tallies.items()}
    return json.dumps({"tasks": tasks, "caveats": _caveats(tallies), "results": results})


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
