"""Problems as a person reads them. Programs get every one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from scoring.core.problems import Problem
from scoring.core.values import listed

LINES_NAMED = 8


def without_options(message: str) -> str:
    """A message less the option that it names, for a page, where the choice is made by clicking."""
    return re.sub(r" with '(task|id_column|reply_column|source_model)'", "", message)


def condensed(problems: Iterable[Problem]) -> list[Problem]:
    """A fault that a file repeats is told once, so that it does not bury the others."""
    groups: dict[tuple[str | None, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        groups[problem.file, problem.message].append(problem)
    return [_with_lines(first, others) for first, *others in groups.values()]


def _with_lines(first: Problem, others: list[Problem]) -> Problem:
    lines = list(dict.fromkeys(str(other.line) for other in others if other.line not in (None, first.line)))
    if not lines:
        return first
    rest = [f"{len(lines) - LINES_NAMED:,} more"] if lines[LINES_NAMED:] else []
    places = f"line{'s' if lines[1:] else ''} {listed(lines[:LINES_NAMED] + rest)}"
    return replace(first, message=f"{first.message} Also on {places}.")
