"""Figures as tables for a terminal."""

from collections.abc import Mapping, Sequence

from scoring.stats.intervals import wilson
from scoring.stats.scores import FULL_COVERAGE, Summary

HEADINGS = ("Task", "Passed", "Pass rate", "95% interval", "Mean score", "Answered")


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the heading, and the first column holds names."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    heading, *body = (
        "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) for name, *rest in rows
    )
    return "\n".join([heading, "-" * len(heading), *body])


def scores_table(tasks: Mapping[str, Summary], more: Mapping[str, Mapping[str, str]] | None = None) -> str:
    """`more` has further columns: under each heading, a cell for each task."""
    more = more or {}
    rows = [
        [*_cells(task, summary), *(column[task] for column in more.values())]
        for task, summary in tasks.items()
    ]
    notes = [_partial_note(task, summary) for task, summary in tasks.items() if _is_partial(summary)]
    return "\n".join([table([[*HEADINGS, *more], *rows]), *([""] if notes else []), *notes])


def _is_partial(summary: Summary) -> bool:
    return summary["answered"] < FULL_COVERAGE * summary["total"]


def _cells(task: str, summary: Summary) -> list[str]:
    passed, total = summary["passed"] or 0, summary["total"]
    return [
        f"{task} *" if _is_partial(summary) else task,
        f"{round(passed, 2):g}/{total}",
        *(_rate(passed, total) if total else ("-", "-")),
        "-" if summary["mean_score"] is None else f"{summary['mean_score']:.3f}",
        str(summary["answered"]),
    ]


def _partial_note(task: str, summary: Summary) -> str:
    note = f"* {task} is partial: {summary['total'] - summary['answered']:,} unanswered, counted as failed."
    if not summary["answered"]:
        return note
    rate, interval = _rate(summary["passed"] or 0, summary["answered"])
    return f"{note} On the {summary['answered']:,} tried: {rate} ({interval})."


def _rate(passed: float, total: int) -> tuple[str, str]:
    return f"{passed / total:.1%}", "{:.1%} to {:.1%}".format(*wilson(passed, total))
