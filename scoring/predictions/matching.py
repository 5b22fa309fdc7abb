"""Finding the level that each row answers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches

from scoring.level import Level
from scoring.predictions.rows import Prediction, ReplyState
from scoring.problems import InputError, Problem
from scoring.values import listed, quoted
from scoring.verdict import InvalidAnswerError

SUGGESTIONS = 20  # each costs a pass over all ids

Levels = Mapping[str, Mapping[str, Level]]


class Matcher:
    """Settles a row's task by its own word, else the upload's, else its id, else its answer's shape."""

    def __init__(self, data: Levels, task: str | None) -> None:
        self._data = data
        self._tasks = {name.lower(): name for name in data}
        self._ids: dict[str, dict[str, str]] = defaultdict(dict)
        for name, levels in data.items():
            for level_id in levels:
                self._ids[level_id.lower()][name] = level_id
        self._suggestions_left = SUGGESTIONS
        self._default_task = self._known_task(task, None) if task else ""

    def match(self, row: Prediction) -> Prediction:
        candidates = self._ids.get(row.id.strip().lower(), {})
        task = self._known_task(row.task, row) if row.task else self._default_task
        if not candidates or (task and task not in candidates):
            raise _problem(self._unknown_id(row.id, task, candidates), row)
        if not task:
            task = next(iter(candidates)) if len(candidates) == 1 else self._task_by_shape(row, candidates)
        return replace(row, task=task, id=candidates[task])

    def _known_task(self, name: str, row: Prediction | None) -> str:
        if task := self._tasks.get(name.strip().lower()):
            return task
        raise _problem(f"This edition has no task {quoted(name)}. It has {listed(self._data)}.", row)

    def _unknown_id(self, level_id: str, task: str, elsewhere: Mapping[str, str]) -> str:
        if elsewhere:
            return f"{quoted(level_id)} is a level of {listed(elsewhere)}, not of {task}."
        message = f"This edition has no {f'{task} ' if task else ''}level {quoted(level_id)}."
        self._suggestions_left -= 1
        if self._suggestions_left < 0:
            return message
        known = [ids[name] for ids in self._ids.values() for name in ids if name == (task or name)]
        nearest = get_close_matches(level_id[:100], known, n=1, cutoff=0.7)
        return f"{message} The nearest id is {quoted(nearest[0])}." if nearest else message

    def _task_by_shape(self, row: Prediction, candidates: Mapping[str, str]) -> str:
        fitting = [task for task, level_id in candidates.items() if _fits(self._data[task][level_id], row)]
        if len(fitting) != 1:
            raise _problem(
                f"{quoted(row.id)} is a level of both {listed(candidates)}, and the answer does not show "
                "which is meant. Add 'task' to the line, or choose a task for the whole upload.",
                row,
            )
        return fitting[0]


def number_repeats(rows: Iterable[Prediction]) -> list[Prediction]:
    """Rows for one level are repeats, but a failed request beside a reply was merely tried again."""
    rows = list(rows)
    replied = {(row.task, row.id) for row in rows if row.state is not ReplyState.ERROR}
    counts: dict[tuple[str, str], int] = defaultdict(int)
    numbered = []
    for row in rows:
        level = row.task, row.id
        if row.state is not ReplyState.ERROR or not (level in replied or counts[level]):
            counts[level] += 1
            numbered.append(replace(row, repeat=counts[level]))
    return numbered


def _fits(level: Level, row: Prediction) -> bool:
    try:
        return level.resembles(row.answer if row.reply is None else level.read_reply(row.reply))
    except InvalidAnswerError:
        return False


def _problem(message: str, row: Prediction | None) -> InputError:
    return InputError(Problem(message, row.file, row.line) if row else Problem(message))
