"""Which of an edition's levels a command takes: a subset, the start of the fixed order, or a shard."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import scoring
from scoring import InputError, Problem
from scoring.core.text import decode, numbered_lines, parse_json
from scoring.core.values import counted, quoted
from scoring.datasets.subsets import LITE, fixed_order, lite
from spatial_arena.console import say

ID_HEADING = re.compile(r"(?i)((level|sample)[ _]?)?ids?|levels?")

Candidates = Mapping[str, Mapping[str, str] | None]
"""A task's levels by id: the facets of each, or None for one that is not ranked."""


class NamedLevel(NamedTuple):
    task: str
    """Empty for the level of this id in every task that has one."""
    id: str
    line: int | None


@dataclass(frozen=True, slots=True)
class Selection:
    subset: str | None = None
    """`lite`, or the path of a file of ids."""
    limit: int | None = None
    shard: tuple[int, int] = (1, 1)
    """Which share, from 1, of how many."""

    def pick(self, tasks: Mapping[str, Candidates], *, is_whole: bool = True) -> dict[str, list[str]]:
        """Each task's chosen ids, in its fixed order with the unranked ones last. Raises `InputError`.

        Unless `tasks` is the whole edition, a file of ids may also name the levels of other tasks.
        """
        named = None if self.subset in (None, LITE) else _named(str(self.subset), tasks, is_whole)
        chosen = {}
        for task, levels in tasks.items():
            ranked = {level_id: facets for level_id, facets in levels.items() if facets is not None}
            if self.subset == LITE:
                order = lite(scoring.TASKS[task], ranked)
            else:
                order = [*fixed_order(scoring.TASKS[task], ranked), *sorted(levels.keys() - ranked.keys())]
            if named is not None:
                order = [level_id for level_id in order if {(task, level_id), ("", level_id)} & named]
            chosen[task] = order[: self.limit][self.shard[0] - 1 :: self.shard[1]]
        return chosen


def candidates(levels: Mapping[str, scoring.Level]) -> Candidates:
    return {level.id: None if level.unranked_reason else level.facets() for level in levels.values()}


def _named(file: str, tasks: Mapping[str, Candidates], is_whole: bool) -> set[tuple[str, str]]:
    text = decode(Path(file).expanduser().read_bytes(), file).lstrip("\ufeff")
    return named_levels(text, file, tasks, is_whole=is_whole)


def named_levels(
    text: str, file: str, tasks: Mapping[str, Candidates], *, is_whole: bool = True
) -> set[tuple[str, str]]:
    """The task, if given, and the id of each level in a list. A misspelt one raises `InputError`."""
    named = list(_in_json(text, file) if text.lstrip().startswith(("[", "{")) else _in_lines(text))
    if not named:
        raise InputError(Problem("It names no level. Write one id on each line.", file))
    every_id = {level_id for levels in tasks.values() for level_id in levels}
    unknown = [each for each in named if each.id not in (tasks.get(each.task, ()) if each.task else every_id)]
    if wrong := [each for each in unknown if is_whole or each.task in tasks]:
        raise InputError(
            *(
                Problem(f"There is no {task or 'such'} level: {quoted(id_)}.", file, at)
                for task, id_, at in wrong
            )
        )
    if unknown:
        say(f"{file} has {counted(len(unknown), 'id')} of no chosen task, such as {quoted(unknown[0].id)}.")
    return {(each.task, each.id) for each in named}


def _in_lines(text: str) -> Iterator[NamedLevel]:
    """A table with an `id` column and perhaps a `task` column, or lines of ids that may name their task."""
    lines = list(numbered_lines(re.sub(r"\r\n?", "\n", text)))
    lines = [(number, line) for number, line in lines if not line.startswith(("#", "sep="))]
    for place, (_, line) in enumerate(lines):
        delimiter = max(",;\t", key=line.count)
        headings = [cell.lower() for cell in _cells(line, delimiter)]
        if id_heading := next(filter(ID_HEADING.fullmatch, headings), None):
            for number, row in lines[place + 1 :]:
                cells = dict(zip(headings, _cells(row, delimiter), strict=False))
                if any(cells.values()):
                    yield NamedLevel(cells.get("task", "").lower(), cells.get(id_heading, ""), number)
            return
    for number, line in lines:
        words = re.findall(r"""[^\s,;/:"']+""", line)
        task = next((word for word in words if word in scoring.TASKS), "")
        yield from (NamedLevel(task, word, number) for word in words if word != task)


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _in_json(text: str, file: str) -> Iterator[NamedLevel]:
    """Lists of ids, such lists by task, or objects with an `id`, as in a prediction file."""
    lines = list(numbered_lines(text))
    if all(line.startswith("{") and line.endswith("}") for _, line in lines):
        for number, line in lines:
            yield from _in_value(parse_json(line, file, number), "", number)
    else:
        yield from _in_value(parse_json(text, file), "", None)


def _in_value(value: object, task: str, line: int | None) -> Iterator[NamedLevel]:
    match value:
        case {"id": level_id, **others}:
            yield NamedLevel(str(others.get("task", task)), str(level_id), line)
        case dict():
            for key, member in value.items():
                yield from _in_value(member, key if key in scoring.TASKS else task, line)
        case list():
            for item in value:
                yield from _in_value(item, task, line)
        case _:
            yield NamedLevel(task, str(value), line)
