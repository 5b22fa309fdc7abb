"""When almost no row holds an answer, and the rows show why, a score of 0 would be the file's fault."""

import json
import re
from collections import Counter, defaultdict

from scoring.core.problems import Problem
from scoring.core.values import quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.records import Upload, text
from scoring.predictions.rows import Prediction
from scoring.registry import TASKS

OVERRULE = (
    "If the model itself wrote them so, choose their column with 'reply_column' to score them as they are."
)


def check_answers(rows: list[Prediction], upload: Upload) -> None:
    """Adds a problem for each file and task that is misread, and a warning where only some rows are."""
    groups: dict[tuple[str, str], list[Prediction]] = defaultdict(list)
    sizes = Counter(row.file for row in rows)
    for row in rows:
        groups[row.file if sizes[row.file] > 1 else "", row.task].append(row)
    for group in groups.values():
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
    key, form = next(iter(TASKS[row.task].answer_example.items()))
    answer, reply = row.extracted(), text(row.reply)
    if isinstance(answer, dict) and key in answer:
        if row.state is ReplyState.ERROR:
            return (
                "The replies have answers, yet their requests failed or ended for a reason that is not known."
            )
        if re.search(r"\\nFINAL_JSON:.*\\\\n", reply):
            return "Line breaks in the replies are escaped with a backslash. Save the file as JSON Lines."
        if row.reply is None and not isinstance(answer[key], type(form)):
            return (
                f"'{key}' is not in the form {json.dumps(form)}. A library may have reshaped it. {OVERRULE}"
            )
        return ""
    for task in upload.index.levels(row.id):
        if isinstance(answer, dict) and next(iter(TASKS[task].answer_example)) in answer:
            return f"These are answers to {task}, not to {row.task}. Choose the right task with 'task'."
    if re.search(rf'\{{(\s|\\n)*(\\+"|""|&quot;){key}\W', reply):
        return (
            "The replies’ quotes are escaped once too often, by a backslash or the like. Save them as JSON."
        )
    if re.search(rf"^\s*[\[{{].*'{key}':|^\s*[\[{{].*FINAL_JSON|\{{{key}:", reply, re.DOTALL):
        return (
            f"The replies are objects as Python or numpy prints them, or have lost their quotes. {OVERRULE}"
        )
    if answer and (row.reply is None or f'"{key}' in json.dumps(answer, default=str)):
        return f"The answers are wrapped or reshaped: {quoted(answer)} has no '{key}' at its top. {OVERRULE}"
    return None
