"""`arena score`: the site's own reader, rules and figures, with no database or server."""

import argparse
import json
import sys
from collections import defaultdict

import scoring
from scoring.tally import Outcome, Tally, tally

Judged = list[tuple[scoring.Prediction, scoring.Verdict]]

HEADINGS = ("Task", "Passed", "Pass rate", "95% interval", "Mean score", "Answered", "Unreadable", "Evidence")


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    try:
        data = scoring.load(options.data)
        rows = scoring.read_predictions(options.files, data, options.task)
    except scoring.InputError as error:
        print(error, file=sys.stderr)
        return 2
    judged = [(row, row.judge(data[row.task][row.id])) for row in rows]
    if faulty := [row for row, verdict in judged if verdict.is_fault]:
        print(f"The scorer broke on {faulty[0].task} {faulty[0].id}, so there is no score.", file=sys.stderr)
        return 1
    tallies = _tallies(data, judged)
    print(_as_json(tallies, judged) if options.json else _as_table(tallies))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="arena score", description="Score prediction files offline.")
    parser.add_argument("data", metavar="DATA", help="a dataset's folder, zip or JSONL file, or 'practice'")
    parser.add_argument("files", metavar="FILE", nargs="+", help="prediction files")
    parser.add_argument("--task", metavar="T", help="the task of the lines that do not name their own")
    parser.add_argument("--json", action="store_true", help="print the summary and every result as JSON")
    return parser


def _tallies(data: scoring.Dataset, judged: Judged) -> dict[str, Tally]:
    outcomes = defaultdict(list)
    for row, verdict in judged:
        outcomes[row.task].append(
            Outcome(row.id, verdict.status, verdict.score, verdict.efficiency, verdict.evidence, row.state)
        )
    return {
        task: tally([level.id for level in data[task].values() if not level.unranked_reason], outcomes[task])
        for task in scoring.TASKS
        if task in outcomes
    }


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
        }
        for row, verdict in judged
    ]
    return json.dumps(
        {"tasks": {task: run.scores.summary() for task, run in tallies.items()}, "results": results}
    )


def _as_table(tallies: dict[str, Tally]) -> str:
    rows = [HEADINGS, *(_cells(task, run) for task, run in tallies.items())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([task.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]) for task, *figures in rows
    ]
    if unscorable := sum(run.kinds[scoring.Status.UNSCORABLE] for run in tallies.values()):
        lines.append(f"\n{unscorable:,} of the answers could not be judged and count 0; --json says why.")
    return "\n".join(lines)


def _cells(task: str, run: Tally) -> tuple[str, ...]:
    scores = run.scores
    return (
        task,
        f"{scores.passed:g}/{scores.total}",
        f"{scores.pass_rate:.1%}",
        "{:.1%} to {:.1%}".format(*scores.interval),
        f"{scores.mean_score:.3f}",
        str(scores.answered),
        str(run.kinds[scoring.Status.INVALID_OUTPUT]),
        run.evidence,
    )
