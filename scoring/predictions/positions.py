"""Rows that give only their place in the dataset, matched by it and checked against what they quote."""

import json
from collections import defaultdict
from contextlib import suppress

from scoring.core.values import as_integer, quoted
from scoring.predictions.drafts import Draft, Position
from scoring.predictions.files.document import Upload

GOLD_FIELDS = ("answer", "reference_solution")


def position(index: object, *quotations: object) -> Position | None:
    number = as_integer(index)
    if number is None or number < 0:
        return None
    return Position(number, tuple(_clue(quotation) for quotation in quotations if isinstance(quotation, str)))


def _clue(value: object) -> int:
    """Equal for the same text or JSON, however it is spaced and ordered."""
    with suppress(ValueError, RecursionError):
        value = json.dumps(json.loads(value) if isinstance(value, str) else value, sort_keys=True)
    return hash("".join(str(value).split()))


class Positions:
    """One task's levels in order. Building it fetches them all."""

    def __init__(self, task: str, upload: Upload) -> None:
        self._task, self._reading = task, upload.reading
        levels = upload.index.data[task]
        self._ids = list(levels)
        self._owners: dict[int, list[str]] = defaultdict(list)
        for level_id, level in levels.items():
            prompt = level.prompt
            for value in filter(None, [prompt and prompt.user, *map(level.record.get, GOLD_FIELDS)]):
                self._owners[_clue(value)].append(level_id)

    def level_id(self, draft: Draft, place: Position) -> str:
        if place.index >= len(self._ids):
            raise draft.problem(
                f"The row’s number lies beyond the {len(self._ids):,} levels of {self._task}. Check 'task'."
            )
        level_id = self._ids[place.index]
        witnesses = [self._owners[clue] for clue in place.clues if clue in self._owners]
        if others := next((owners for owners in witnesses if level_id not in owners), None):
            raise draft.problem(
                f"By its number this row is {quoted(level_id)}, but its prompt or target is that of "
                f"{quoted(others[0])}. The run filtered or shuffled the levels: add each row’s id."
            )
        if not witnesses:
            self._reading.warn(
                f"{draft.row.file} has no ids, so rows were matched with {self._task} by their order, "
                "which their prompts and targets do not confirm."
            )
        return level_id
