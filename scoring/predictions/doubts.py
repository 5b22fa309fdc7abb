"""When almost no row holds an answer, and the rows show why, a score of 0 would be the file's fault."""

import json
import re
from collections import Counter, defaultdict

from scoring.core.problems import Problem
from scoring.core.values import Record, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.records import Upload, text
from scoring.predictions.rows import Prediction
from scoring.predictions.shelf import whole
from scoring.registry import TASKS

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
