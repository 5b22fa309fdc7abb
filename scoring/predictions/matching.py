"""Finding the level that each row answers."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from scoring.core.problems import InputError, Problem, collecting
from scoring.core.values import listed, printable, quoted
from scoring.predictions import limits
from scoring.predictions.index import LevelIndex
from scoring.predictions.names import LONGEST_NAME
from scoring.predictions.reading import UnknownId
from scoring.predictions.records import Draft, Upload

SUGGESTIONS = 20  # each costs a pass over all ids
CLEAR_MAJORITY = 0.9


def known_task(name: str, index: LevelIndex, file: str | None = None, line: int | None = None) -> str:
    if task := index.task(name):
        return task
    raise InputError(
        Problem(f"This edition has no task {quoted(name)}. It has {listed(index.data)}.", file, line)
    )


def matched(drafts: list[Draft], upload: Upload) -> list[Draft]:
    """The drafts that answer a level, with its task and id. Each other one becomes a problem.

    A row's task is settled by its own word, the upload's, its id, its answer's shape or its neighbours.
    """
    problems, found = upload.reading.problems, []
    for draft in drafts:
        if len(problems) < limits.MAX_PROBLEMS:
            with collecting(problems):
                _match_alone(draft, upload)
                found.append(draft)
    tasks: dict[str, Counter[str]] = defaultdict(Counter)
    for draft in found:
        for place in (draft.row.file, ""):
            tasks[place][draft.row.task] += 1
    logged = {draft.level for draft in found if draft.facts}
    for draft in (draft for draft in found if not draft.row.task):
        levels = upload.index.levels(draft.row.id)
        task = _task_of_neighbours(draft, levels, tasks, upload.index)
        if not task and draft.is_summary:  # the log will replace the row
            task = next((level[0] for level in levels.items() if level in logged), None)
        if task:
            draft.amend(task=task, id=levels[task])
        else:
            reason = f"{quoted(draft.row.id)} is a level of both {listed(levels)}, and nothing shows which."
            problems += upload.ask("task", reason, draft.row.file, [*levels], line=draft.row.line).problems
    return [draft for draft in found if draft.row.task]


def _match_alone(draft: Draft, upload: Upload) -> None:
    row, index, unknown = draft.row, upload.index, upload.reading.unknown_ids
    levels, named = index.levels(row.id), row.task or upload.options.task
    upload.reading.stray_names.update([] if levels else [row.id])
    task = known_task(named, index, row.file, row.line) if named and (row.task or "__" not in row.id) else ""
    if not levels or (task and task not in levels):
        nearest = index.nearest(row.id, task) if not levels and len(unknown) < SUGGESTIONS else None
        unknown.append(UnknownId(printable(row.id[:LONGEST_NAME]), nearest, row.file, row.line))
        if levels:
            raise draft.problem(f"{quoted(row.id)} is a level of {listed(levels)}, not of {task}.")
        message = f"This edition has no {f'{task} ' if task else ''}level {quoted(row.id)}."
        raise draft.problem(f"{message} The nearest id is {quoted(nearest)}." if nearest else message)
    fitting = [task] if task else list(levels)
    if len(fitting) > 1 and not draft.is_summary:
        fitting = [task for task in fitting if index.data[task][levels[task]].resembles(row.extracted())]
    if len(fitting) == 1 and (fitting[0], levels[fitting[0]]) != draft.level:
        draft.amend(task=fitting[0], id=levels[fitting[0]])


def _task_of_neighbours(
    draft: Draft, levels: Mapping[str, str], tasks: Mapping[str, Counter[str]], index: LevelIndex
) -> str | None:
    """The rest of the file decides. One with no clear row follows its name or folder, or the upload."""
    folder, _, name = draft.row.file.replace("\\", "/").rpartition("/")
    places = () if draft.facts else (name.partition(" [")[2], name, folder.rpartition("/")[2])
    names = next(filter(None, (index.tasks_named_in(place) & levels.keys() for place in places)), set())
    named = names.pop() if len(names) == 1 else None
    counts = tasks[draft.row.file]
    if not any(counts[task] for task in levels):
        counts = Counter([named]) if named else tasks[""]
    leader = max(levels, key=counts.__getitem__)
    return leader if counts[leader] >= CLEAR_MAJORITY * sum(counts[task] for task in levels) > 0 else named
