"""Our own format and any table like it: records with an id and a reply or an answer."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TypeGuard

from scoring.core.extraction import MARKER
from scoring.core.values import Record, listed, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.columns import GOLD_KEYS, GROUP_KEYS, ID_KEYS, REPLY_KEYS, TASK_KEYS, column_key
from scoring.predictions.drafts import Draft
from scoring.predictions.files.document import SPREADSHEET
from scoring.predictions.files.spreadsheet import CELL_CHARACTERS
from scoring.predictions.formats.cells import as_flag, is_blank, parsed, unwrapped
from scoring.predictions.formats.own import RUN_KEYS, is_played, played_content, provenance
from scoring.predictions.formats.record import (
    BadRecordError,
    Format,
    Item,
    UnclearColumnsError,
    count,
    flag,
    replied,
    text,
    tokens,
)
from scoring.predictions.formats.responses import is_response, response_drafts
from scoring.registry import task_of_record

EPISODE_KEYS = ("actions", "final_state", "success")
OWN_KEYS = {"task", "id", "reply", "answer", "state", "repeat", "model", "usage", "error"}
DATASET_KEYS = ("success_conditions", "success_conditions_json", "golden_actions", "golden_actions_json")
QUESTION_KEYS = ("question", "prompt", "input")
REPLY_LIKE_KEYS = ("pred", "predicted", "model_answer", "generation", "generations", "responses", "messages")
NEVER_REPLIES = ("answer", "reasoning", "thinking", "error", *EPISODE_KEYS, *GOLD_KEYS)
ANSWER_KEY = "This is one of the dataset’s own records, that is, the answer key. Upload your model’s replies."

_MANGLED = re.compile(MARKER + r' ?\{(\\"|\w+":)')


def _read(item: Item) -> Iterator[Draft]:
    column = _reply_column(item)
    level_id = _id(item)
    task = _task(item, level_id)
    if_gold, beside_empty_reply = None, False
    if column == "answer":
        if_gold = replied("", failed=True)
    elif column in REPLY_KEYS and item.has("actions") and _is_stepwise(item, level_id) and _has_outcome(item):
        column = "actions"  # the reply is only the episode's last turn
    elif _answer_stands_in(item, column):
        column, if_gold, beside_empty_reply = "answer", _reply(item, text(item.get(column))), True
    value = _value(item, column, level_id)
    if isinstance(value, dict) and is_response(value):
        yield from response_drafts(item, level_id, value, task)
        return
    model = text(item.get("model") or item.get("model_name") or item.header.get("model")).strip()
    extras = tokens(item.get("usage") or item.fields) | provenance(item)
    if is_played(item) and _is_stepwise(item, level_id):
        contents, if_gold = [played_content(item, _stated(item) or ReplyState.COMPLETE)], None
    else:
        contents = _contents(item, column, value)
        if isinstance(value, dict) and "actions" in value:
            extras["claimed"] = flag(value.get("success"))
    first = count(item.get("repeat"))  # many count from 0
    for repeat, content in enumerate(contents, 1 if first is None else first):
        row = item.row(level_id, task=task, repeat=repeat, **content, **extras)
        yield Draft(row, model=model, if_gold=if_gold, beside_empty_reply=beside_empty_reply)


def _task(item: Item, level_id: object) -> str:
    given = [item.get(key) for key in TASK_KEYS if item.get(key) and not is_blank(item.get(key))]
    named = [value for value in given if not item.index.knows(value)]
    task = next((name for name in named if item.index.task(text(name))), named[0] if named else "")
    if not isinstance(task, str):
        raise BadRecordError(f"The task must be a name such as 'lamp', not {quoted(task)}.")
    if task.strip():
        return task.strip()
    groups = (item.index.task(text(item.fields[key])) for key in GROUP_KEYS if key in item.fields)
    fitting = (group for group in groups if group in item.index.levels(text(level_id)))
    return item.index.task(text(item.header.get("task"))) or next(fitting, None) or ""


def _chosen(item: Item, column: str | None) -> str | None:
    if column and item.has(key := column_key(column)):
        item.file.columns_seen.add(column)
        return key
    return None


def _id(item: Item) -> object:
    if column := _chosen(item, item.file.upload.options.id_column):
        return item.get(column)
    given = [item.fields[key] for key in ID_KEYS if item.fields.get(key) not in (None, "")]
    # Tools often put a row number beside the real id.
    names = [value for value in given if isinstance(value, str) and not value.strip().isdigit()]
    known = {value for value in names or item.fields.values() if item.index.knows(value)}
    if names or len(known) == 1:
        return next((name for name in names if name in known), None) or next(iter(names or known))
    if not given and item.index.knows(stem := PurePosixPath(item.path).stem):
        return stem
    if given:
        fault = f"The id must be a level’s id, such as 'lamp-000', not {quoted(given[0])}."
    else:
        fault = f"There is no 'id' that names the level. The line has {_keys(item)}."
    raise UnclearColumnsError(f"{fault} If another column holds the ids, name it with 'id_column'.")


def _reply_column(item: Item) -> str:
    """Beside a reply, 'answer' is the gold: it is never read."""
    named = [key for key in REPLY_KEYS if key in item.fields]
    wanted = item.file.upload.options.reply_column
    chosen = _chosen(item, wanted)
    if chosen in GOLD_KEYS or (chosen == "answer" and named):
        raise UnclearColumnsError(f"{quoted(wanted)} holds the gold answers. Choose another 'reply_column'.")
    if chosen not in (None, "answer") or named:
        filled = [key for key in named if not is_blank(item.fields[key])]
        if is_blank(item.get("answer")):
            item.file.has_lone_reply |= bool(filled)
        else:
            item.file.answer_is_gold |= bool(chosen or filled)
        return chosen or _preferred(item, named)
    return _column_without_reply(item, answer_chosen=chosen == "answer")


def _preferred(item: Item, named: list[str]) -> str:
    """A 'prediction' is often what a script made of the raw reply beside it."""
    first = next((key for key in named if item.fields[key] is not None), named[0])
    raw = (key for key in named if key.startswith("raw_") and MARKER in text(item.fields[key]))
    return next(raw, first) if first == "prediction" and MARKER not in text(item.get(first)) else first


def _column_without_reply(item: Item, *, answer_chosen: bool) -> str:
    if task_of_record(item.raw) or (not item.has("actions") and any(map(item.has, DATASET_KEYS))):
        raise BadRecordError(ANSWER_KEY)
    if item.has("answer"):
        answer_chosen |= item.has("protocol") or item.fields.keys() >= RUN_KEYS
        if not answer_chosen and (rival := _rival_of_answer(item)):
            raise UnclearColumnsError(
                f"Beside {quoted(rival)}, 'answer' may be the gold answer. "
                "Name the column of your model’s replies with 'reply_column'."
            )
        if not answer_chosen and item.in_table:
            item.warn("there is no reply column, so 'answer' was scored. Check that it is your model’s.")
        return "answer"
    if item.has("actions"):
        return "actions"
    if item.get("error"):
        return "reply"
    raise UnclearColumnsError(
        f"There is no 'reply' or 'answer'. The line has {_keys(item)}. "
        "If one of them holds the replies, name it with 'reply_column'."
    )


def _rival_of_answer(item: Item) -> str | None:
    """A column that suggests a dataset's table, with or without replies under a name that we do not know."""
    answer = item.get("answer")
    for key, value in item.fields.items():
        if key in NEVER_REPLIES or (isinstance(value, dict) and value == answer):
            continue
        is_alike = isinstance(value, dict) and isinstance(answer, dict) and value.keys() & answer.keys()
        holds_reply = "{" in value if isinstance(value, str) else MARKER in str(value)
        if key in QUESTION_KEYS or key in REPLY_LIKE_KEYS or is_alike or holds_reply:
            return key
    return None


def _answer_stands_in(item: Item, column: str) -> bool:
    """A table of both replies and answers has both columns on every row."""
    may_be_own = not item.file.answer_is_gold and not is_blank(item.get("answer"))
    return may_be_own and column in REPLY_KEYS and is_blank(item.get(column))


def _is_stepwise(item: Item, level_id: object) -> bool:
    levels = item.index.levels(text(level_id))
    return any(item.index.data[task][name].stepwise for task, name in levels.items())


def _has_outcome(item: Item) -> bool:
    return not (is_blank(item.get("success")) and is_blank(item.get("final_state")))


def _value(item: Item, column: str, level_id: object) -> object:
    if column == "actions":
        parts = {key: parsed(item.get(key)) for key in EPISODE_KEYS if not is_blank(item.get(key))}
        return parts | ({"success": as_flag(parts["success"])} if "success" in parts else {})
    value = item.get(column)
    if item.in_table and (inner := parsed(value)) is not value:
        # A reply that is merely malformed JSON stays as the model wrote it.
        is_wrapper = is_response(inner) or unwrapped(inner) is not inner or _is_texts(inner)
        value = inner if column == "answer" or is_wrapper else value
    if _is_texts(value) and not any("{" in step for step in value) and _is_stepwise(item, level_id):
        return {"actions": value}
    return value


def _is_texts(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and bool(value) and all(isinstance(part, str) for part in value)


def _contents(item: Item, column: str, value: object) -> list[Record]:
    state = _stated(item) or ReplyState.COMPLETE
    if column == "actions" or (column == "answer" and not isinstance(value, str)):
        return [{"answer": value, "state": state}]
    value = unwrapped(value)
    contents = []
    for reply in map(unwrapped, value) if isinstance(value, list) and value else [value]:
        if isinstance(reply, dict) and reply is value:
            contents.append({"answer": reply, "state": state})
        elif isinstance(reply, str) or is_blank(reply):
            contents.append(_reply(item, text(reply)))
        else:
            raise BadRecordError(
                f"The reply must be text, or a list of texts for repeats, not {quoted(value)}."
            )
    return contents


def _reply(item: Item, reply: str) -> Record:
    state = _stated(item)
    if state and (state is not ReplyState.ERROR or MARKER in reply):
        return {"reply": reply, "state": state}
    fills_cell = item.file.document.container == SPREADSHEET and len(reply) == CELL_CHARACTERS
    if fills_cell:
        item.warn("a cell keeps only 32,767 characters, so long replies lost their ends. Use TSV or JSON.")
    if item.in_table and reply.startswith("{'"):
        item.warn(
            "some replies are Python’s objects, not JSON. If they are parsed, call the column 'answer'."
        )
    if _MANGLED.search(reply):
        item.warn("quotes within replies seem to be escaped wrongly, so their JSON cannot be read.")
    stop = text(item.get("finish_reason") or item.get("stop_reason")).lower()
    has_error = not is_blank(item.get("error")) and as_flag(item.get("error"))
    return replied(
        reply,
        failed=state or (is_blank(reply) and has_error),
        refused=stop in ("content_filter", "refusal"),
        cut=fills_cell or stop in ("length", "max_tokens"),
    )


def _stated(item: Item) -> ReplyState | None:
    return ReplyState.__members__.get(text(item.fields.get("state")).strip().upper())


def _keys(item: Item) -> str:
    return f"the keys {listed(map(quoted, list(item.raw)[:8]))}" if item.raw else "no keys"


VLMEVALKIT = Format("VLMEvalKit", lambda item: item.has("index", "prediction"), _read)
PLAIN = Format("Plain", lambda item: True, _read)
