"""Our own format and any table like it: records with an id and a reply or an answer."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from scoring.extraction import MARKER
from scoring.predictions.columns import GOLD_KEYS, ID_KEYS, REPLY_KEYS, TASK_KEYS, column_key
from scoring.predictions.drafts import Draft
from scoring.predictions.files.document import SPREADSHEET
from scoring.predictions.files.json_values import DECODER
from scoring.predictions.files.spreadsheet import CELL_CHARACTERS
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
from scoring.predictions.rows import ReplyState
from scoring.registry import task_of_record
from scoring.values import Record, listed, quoted

EPISODE_KEYS = ("actions", "final_state", "success")
OWN_KEYS = {"task", "id", "reply", "answer", "state", "repeat", "model", "usage", "error"}
DATASET_KEYS = ("success_conditions", "success_conditions_json", "golden_actions", "golden_actions_json")
QUESTION_KEYS = ("question", "prompt", "input")
NEVER_REPLIES = ("answer", "reasoning", "thinking", "error", *EPISODE_KEYS, *GOLD_KEYS)
ANSWER_KEY = "This is one of the dataset’s own records, that is, the answer key. Upload your model’s replies."


def _read(item: Item) -> Iterator[Draft]:
    column = _reply_column(item)
    task, level_id = _task(item), _id(item)
    value = _episode(item) if column == "actions" else item.get(column)
    if isinstance(value, dict) and is_response(value):
        yield from response_drafts(item, level_id, value, task)
        return
    model = text(item.get("model") or item.get("model_name") or item.header.get("model"))
    extras = tokens(item.get("usage") or item.fields)
    if isinstance(value, dict) and "actions" in value:
        extras["claimed"] = flag(value.get("success"))
    for repeat, content in enumerate(_contents(item, column, value), count(item.get("repeat")) or 1):
        row = item.row(level_id, task=task, repeat=repeat, **content, **extras)
        yield Draft(row, model=model.strip(), from_answer_column=column == "answer")


def _task(item: Item) -> str:
    task = next((item.fields[key] for key in TASK_KEYS if item.fields.get(key)), "")
    if not isinstance(task, str):
        raise BadRecordError(f"The task must be a name such as 'lamp', not {quoted(task)}.")
    return task.strip() or item.index.task(text(item.header.get("task"))) or ""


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
        item.file.answer_is_gold |= item.get("answer") is not None and bool(chosen or item.get(named[0]))
        filled = (key for key in named if item.fields[key] is not None)
        return chosen or next(filled, named[0])
    return _column_without_reply(item, answer_chosen=chosen == "answer")


def _column_without_reply(item: Item, *, answer_chosen: bool) -> str:
    if task_of_record(item.raw) or (not item.has("actions") and any(map(item.has, DATASET_KEYS))):
        raise BadRecordError(ANSWER_KEY)
    if item.has("answer"):
        if not answer_chosen and (rival := _rival_of_answer(item)):
            raise UnclearColumnsError(
                f"Beside {quoted(rival)}, 'answer' may be the gold answer. "
                "Name the column of your model’s replies with 'reply_column'."
            )
        if not answer_chosen and not item.file.document.container.startswith("JSON"):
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
    for key, value in item.fields.items():
        if key in QUESTION_KEYS or (key not in NEVER_REPLIES and "{" in text(value)):
            return key
    return None


def _episode(item: Item) -> Record:
    """In a table, the parts of an answer are JSON within cells."""
    return {key: _parsed(item.fields[key]) for key in EPISODE_KEYS if item.has(key) and item.get(key) != ""}


def _parsed(value: Any) -> Any:
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return DECODER.decode(value.lower() if value.lower() in ("true", "false") else value)
    return value


def _contents(item: Item, column: str, value: object) -> list[Record]:
    if isinstance(value, dict) or (column == "answer" and not isinstance(value, str)):
        return [{"answer": value, "state": _stated(item) or ReplyState.COMPLETE}]
    replies = value if isinstance(value, list) and value else [value]
    if not all(reply is None or isinstance(reply, str) for reply in replies):
        raise BadRecordError(f"The reply must be text, or a list of texts for repeats, not {quoted(value)}.")
    return [_reply(item, text(reply)) for reply in replies]


def _reply(item: Item, reply: str) -> Record:
    state = _stated(item)
    if state and (state is not ReplyState.ERROR or MARKER in reply):
        return {"reply": reply, "state": state}
    fills_cell = item.file.document.container == SPREADSHEET and len(reply) == CELL_CHARACTERS
    if fills_cell:
        item.warn("a cell keeps only 32,767 characters, so long replies lost their ends. Use TSV or JSON.")
    cut = fills_cell or item.get("finish_reason") in ("length", "max_tokens")
    return replied(reply, failed=state or (not reply and item.get("error")), cut=cut)


def _stated(item: Item) -> ReplyState | None:
    return ReplyState.__members__.get(text(item.fields.get("state")).strip().upper())


def _keys(item: Item) -> str:
    return f"the keys {listed(map(quoted, list(item.raw)[:8]))}" if item.raw else "no keys"


VLMEVALKIT = Format("VLMEvalKit", lambda item: item.has("index", "prediction"), _read)
PLAIN = Format("Plain", lambda item: True, _read)
