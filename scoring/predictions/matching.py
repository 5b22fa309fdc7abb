"""Whose answer each row is, which level it answers, and whether the rows seem to have been misread."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from os.path import commonprefix

from scoring.core.problems import InputError, Problem, collecting
from scoring.core.values import Record, listed, printable, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions import limits
from scoring.predictions.names import LONGEST_NAME, LevelIndex, folded
from scoring.predictions.reading import Prediction, UnknownId
from scoring.predictions.records import Draft, Upload, text
from scoring.predictions.shelf import whole
from scoring.registry import TASKS

NAMES_SHOWN = 10
SUGGESTIONS = 20  # each costs a pass over all ids
CLEAR_MAJORITY = 0.9
OVERRULE = (
    "If the model itself wrote them so, choose their column with 'reply_column' to score them as they are."
)
SIGNS = {  # KEY stands for that of the task's answers
    r'\{(\s|\\n)*(\\+"|""|&quot;)KEY\W': (
        "The replies’ quotes are escaped once too often, by a backslash or the like. Save them as JSON."
    ),
    r"^\s*[\[{].*('KEY':|FINAL_JSON)|\{KEY:": (
        f"The replies are objects as Python or numpy prints them, or have lost their quotes. {OVERRULE}"
    ),
    r'(\.\.\.|…)$|[“”]KEY[“”]|"KEY":\xa0': (
        f"The replies seem to be shortened for display, or changed by a word processor. {OVERRULE}"
    ),
}


def one_models_drafts(drafts: list[Draft], upload: Upload) -> list[Draft]:
    """Raises `InputError` if there are several models and the options pick none of them."""
    spellings: dict[str, str] = {}
    for draft in drafts:
        draft.model = spellings.setdefault(folded(draft.model), draft.model)
    named = sorted({draft.model for draft in drafts if draft.model})
    folders = _rival_folders(drafts)
    upload.reading.models = found = [printable(name) for name in dict.fromkeys([*named, *folders])]
    names = listed(repr(name[:200]) for name in found[:NAMES_SHOWN])
    wanted = (upload.options.model or "").strip()
    if not wanted and len(named) <= 1 and not folders:
        return drafts
    if wanted in named:
        return _of_named_model(drafts, wanted)
    folder = re.compile(rf"(^|/| \[|\.){re.escape(wanted)}(_[0-9]{{8}}_[0-9]{{6}})?(/|(\.\w+|\])?$)")
    if wanted and (kept := [draft for draft in drafts if folder.search(draft.row.file)]):
        return kept
    unknown = f"No model or folder is called {quoted(wanted)}. Found: {names}."
    raise upload.ask(
        "source_model", unknown if wanted else f"The upload holds several models: {names}.", "", found
    )


def _of_named_model(drafts: list[Draft], wanted: str) -> list[Draft]:
    """A failed request names no model. It stays, unless its file or its folder is plainly another's."""
    models_in: dict[str, set[str]] = defaultdict(set)
    for draft in drafts:
        if draft.model:
            for place in _places(draft):
                models_in[place].add(draft.model)

    def belongs(draft: Draft) -> bool:
        nearest = next(filter(None, map(models_in.get, _places(draft))), {wanted})
        if not draft.model and len(nearest) > 1 and draft.row.state is not ReplyState.ERROR:
            raise draft.problem("The row names no model, as happens under merged cells. Fill that in.")
        return wanted in ({draft.model} if draft.model else nearest)

    return list(filter(belongs, drafts))


def _places(draft: Draft) -> tuple[str, str]:
    return draft.row.file, draft.row.file.rpartition("/")[0]


def _rival_folders(drafts: list[Draft]) -> list[str]:
    """For tools that name no model: the folders that part two answers to one level."""
    folders_of: dict[object, set[str]] = defaultdict(set)
    for draft in drafts:
        if draft.owner_folder and draft.row.state is not ReplyState.ERROR:
            folders_of[draft.level].add(draft.owner_folder)
    rivals: set[str] = set()
    for folders in folders_of.values():
        paths = [folder.split("/") for folder in folders]
        shared = len(commonprefix(paths))  # noqa: RUF071 - these are lists of names
        if len(names := {path[shared] for path in paths if len(path) > shared}) > 1:
            rivals |= names
    return sorted(rivals)


def known_task(name: str, index: LevelIndex, file: str | None = None, line: int | None = None) -> str:
    if task := index.task(name):
        return task
    message = f"This edition has no task {quoted(name)}. It has {listed(index.data)}."
    raise InputError(Problem(message, file, line))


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


def check_answers(rows: list[Prediction], upload: Upload) -> None:
    """Adds a problem for each file and task that is misread, and a warning where only some rows are."""
    groups: dict[tuple[str, str], list[Prediction]] = defaultdict(list)
    sizes = Counter(row.file for row in rows)
    for row in rows:
        groups[row.file if sizes[row.file] > 1 else "", row.task].append(row)
    for group in groups.values():
        if all(row.reply == "" and row.state is ReplyState.COMPLETE for row in group):
            upload.reading.warn(f"{group[0].file}: every reply to {group[0].task} is empty.")
        causes = Counter(_cause(row, upload) for row in group)
        readable, _ = causes.pop("", 0), causes.pop(None, 0)
        for cause, count in causes.most_common(1):
            assert cause
            is_models = cause.endswith(OVERRULE)  # a model may make such a slip, and then it scores 0
            if count > 9 * readable and 2 * count > len(group) and (count > 1 or not is_models):
                if not (is_models and upload.options.reply_column):
                    upload.reading.problems.append(Problem(cause, group[0].file))
            elif not is_models:
                upload.reading.warn(f"{group[0].file}, in {count:,} of {len(group):,} rows: {cause}")


def _cause(row: Prediction, upload: Upload) -> str | None:
    """Why the row has no answer: empty if it has one, and None if nothing shows why."""
    key, answer = next(iter(TASKS[row.task].answer_example)), row.extracted()
    if isinstance(answer, dict) and key in answer:
        return _flaw(row, answer, key)
    for task in upload.index.levels(row.id):
        if isinstance(answer, dict) and next(iter(TASKS[task].answer_example)) in answer:
            return f"These are answers to {task}, not to {row.task}. Choose the right task with 'task'."
    reply = text(whole(row.reply))
    for sign, cause in SIGNS.items():
        if re.search(sign.replace("KEY", key), reply, re.DOTALL):
            return cause
    is_wrapped = answer and (row.reply is None or f'"{key}' in json.dumps(answer))
    return f"The answers are wrapped, or lack '{key}' at their top. {OVERRULE}" if is_wrapped else None


def _flaw(row: Prediction, answer: Record, key: str) -> str:
    form = TASKS[row.task].answer_example[key]
    if row.state is ReplyState.ERROR:
        return "The replies have answers, yet their requests failed or ended for a reason that is not known."
    if row.reply is not None:
        is_escaped = re.search(r"\\nFINAL_JSON:.*\\\\n", whole(row.reply))
        return "Line breaks are escaped with a backslash. Save the file as JSON Lines." if is_escaped else ""
    if not isinstance(answer[key], type(form)):
        return f"'{key}' is not in the form {json.dumps(form)}. A library may have reshaped it. {OVERRULE}"
    is_clear = isinstance(answer.get("success", True), bool)
    return "" if is_clear else f"'success' must be yes or no, not {quoted(answer['success'])}."
