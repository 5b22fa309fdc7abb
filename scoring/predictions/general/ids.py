"""Each row's level: by its id, its file's name, the prompt or gold that it quotes, or last by its number."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from scoring.core.values import as_integer, quoted
from scoring.predictions.general.columns import UnclearError, lies_under
from scoring.predictions.general.leaves import Leaf, is_answer
from scoring.predictions.names import ID_NAME, Role, request_id, role_of, steps_of
from scoring.predictions.records import BadFileError, BadRecordError, Draft, Item, Upload, is_blank, text
from scoring.predictions.shelf import whole

FILE_NAME = "the file’s name"
PLACE = "its place"
"""The key under which a tool's format gives a row's place in the dataset, from 0."""
REORDERED = "The run may have changed the levels’ order. Add each row’s id."
ROWS_JUDGED = 40

Rows = list[tuple[Item, list[Leaf]]]


def find_ids(rows: Rows, upload: Upload) -> tuple[str, dict[int, Any]]:
    """The path of the ids, or of whole numbers, and its values by row. Raises `UnclearError`."""
    index, found = upload.index, defaultdict[str, dict[int, Any]](dict)
    for number, (_, leaves) in enumerate(rows):
        for path, at, value, _ in leaves:
            if isinstance(value, str | int | float) and not at and not is_blank(value):
                found[path][number] = value
    chosen = [path for path in found if lies_under(path, upload.options.id_column)]
    upload.options_used.update(["id_column"] if chosen else [])
    known = {path: {n: v for n, v in found[path].items() if index.knows(v)} for path in chosen or found}
    levels = {path: {n: str({*index.levels(ids[n]).values()}) for n in ids} for path, ids in known.items()}
    if paths := _agreeing({path: ids for path, ids in levels.items() if ids}):
        sources = [*(known[path] for path in paths), found[paths[0]]]
        return paths[0], {row: name for ids in reversed(sources) for row, name in ids.items()}
    if not chosen and all(names := [index.level_in_name(item.path) for item, _ in rows]):
        return FILE_NAME, dict(enumerate(names))
    values = (value for column in found.values() for value in column.values())
    upload.reading.stray_names.update(value for value in values if 0 < len(text(value)) < 100)
    paths = chosen or [path for path in found if ID_NAME.search(steps_of(path)[-1]) or path == PLACE]
    paths = [path for path in paths if len(steps_of(path)) == 1] or paths
    numbers = {path: {row: as_integer(value) for row, value in found[path].items()} for path in paths}
    numbers = {path: values for path, values in numbers.items() if None not in values.values()}
    for path in paths:  # ids that this edition lacks
        if path not in numbers and all(len(str(value)) < 30 for value in found[path].values()):
            return path, found[path]
    path = PLACE if PLACE in numbers else next(iter(_agreeing(numbers)), "the prompts")
    return path, numbers.get(path, {})


def _agreeing(paths: Mapping[str, Mapping[int, object]]) -> list[str]:
    """The paths that name each row's level. A worked example's id, or a stray mention, is no rival."""
    ranked = sorted(paths, key=lambda path: (-len(paths[path]), len(steps_of(path))))
    varied = [path for path in ranked if len({*paths[path].values()}) > 1 or len(paths[path]) == 1] or ranked
    full = [path for path in varied if 2 * len(paths[path]) > len(paths[varied[0]])]
    full = [path for path in full if not re.search("shot|demo|exemplar", path.lower())] or full
    agreeing = [path for path in ranked if all(paths[full[0]].get(n, v) == v for n, v in paths[path].items())]
    if {*full} - {*agreeing}:
        raise UnclearError("Several columns name levels, and they differ.", full)
    return [*full[:1], *agreeing]


def _squeezed(value: object) -> str:
    """Equal for the same text or JSON, however it is spaced and ordered."""
    with suppress(ValueError, RecursionError):
        value = json.dumps(json.loads(value) if isinstance(value, str) else value, sort_keys=True)
    return "".join(str(value).split())


class Numbered:
    """Matches the rows that have no id with the levels of some tasks, which it names by `request_id`."""

    def __init__(self, tasks: list[str], upload: Upload, *, by_place: bool) -> None:
        self.tasks, self._upload, self._by_place = tasks, upload, by_place
        self._unconfirmed: dict[str, int] = {}
        data = upload.index.data
        self._levels = {request_id(task, key): data[task][key] for task in tasks for key in data[task]}
        by_end = {int(end[0]): name for name in self._levels if (end := re.search(r"\d+$", name))}
        self._numbers = dict(enumerate(self._levels)) if by_place else by_end
        self._lines, self._golds = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for name, level in self._levels.items():
            for line in {*map(str.strip, level.prompt.user.splitlines() if level.prompt else ())}:
                self._lines[line].append(name)
            if "answer" in level.record and not upload.sealed:
                self._golds[_squeezed(level.record["answer"])].append(name)

    def _quoted_in(self, texts: list[str]) -> list[str]:
        """The levels whose whole prompt is in one of the texts, or failing that whose gold one of them is."""
        for quotation in texts:
            owners = list(filter(None, map(self._lines.get, map(str.strip, quotation.splitlines()))))
            fewest, squeezed = min([20, *map(len, owners)]), _squeezed(quotation)
            likely = dict.fromkeys(name for names in owners if len(names) == fewest for name in names)
            prompts = ((name, self._levels[name].prompt) for name in likely)
            if found := [name for name, prompt in prompts if prompt and _squeezed(prompt.user) in squeezed]:
                return found
        return next(filter(None, (self._golds.get(_squeezed(quotation)) for quotation in texts)), [])

    def level_id(self, item: Item, leaves: list[Leaf], number: int | None) -> str | None:
        """None if that takes knowing the task."""
        given = [leaf.value for leaf in leaves if role_of(leaf.path) in (Role.GOLD, Role.ASIDE, Role.ANSWER)]
        texts = [json.dumps(value) if is_answer(value) else text(value) for value in whole(given)]
        owners, index = self._quoted_in(texts), self._upload.index
        numbered = None if number is None or self.tasks[1:] else self._numbers.get(number)
        if numbered in owners or len(owners) == 1:
            return numbered if numbered in owners else owners[0]
        if number is None:
            keys = quoted([*item.raw])
            raise BadFileError(f"Nothing names a level. Add an 'id' to each record beside {keys}.")
        if self.tasks[1:]:
            return None
        if not numbered:
            raise BadRecordError(f"{self.tasks[0]} has no level with the number {number}. {REORDERED}")
        named = [name for each in texts for name in index.named_in(each)]
        if owners or (named and index.levels(numbered)[self.tasks[0]] not in named):
            other = (owners or named)[0]
            raise BadRecordError(f"The row’s number is not that of {other}, which it quotes. {REORDERED}")
        if not named:
            self._unconfirmed[numbered], self._upload.reading.by_number = number, True
            item.warn(
                f"rows were matched with {self.tasks[0]} by number, which their prompts do not confirm."
            )
        return numbered

    def check_shift(self, drafts: list[Draft]) -> None:
        """Rows counted from 1, where the levels count from 0, would each be scored against the next level."""
        first = min(self._unconfirmed.values(), default=0)
        if self._upload.sealed or self._by_place or first - 1 != min(self._numbers, default=0):
            return
        rows = [draft.row for draft in drafts[:ROWS_JUDGED] if draft.row.id in self._unconfirmed]
        before = [self._numbers.get(self._unconfirmed[row.id] - 1, row.id) for row in rows]
        shifted = sum(row.judge(self._levels[name]).passed for row, name in zip(rows, before, strict=True))
        if shifted > sum(row.judge(self._levels[row.id]).passed for row in rows):
            raise drafts[0].problem(f"The numbers seem to count rows from 1, not levels. {REORDERED}")
