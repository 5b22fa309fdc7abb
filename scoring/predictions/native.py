"""Our own format: one JSON object a line, with an id and a reply or an answer."""

from scoring.predictions.rows import Prediction, ReplyState
from scoring.problems import InputError, Problem
from scoring.registry import task_of_record
from scoring.values import Record, listed, nests_deeper_than, quoted

MAX_NESTING = 100

TASK_KEYS = ("task", "env")
ID_KEYS = ("id", "task_id", "sample_id", "level_id", "__sample_id__", "index")
REPLY_KEYS = ("reply", "response", "prediction", "output")
EPISODE_KEYS = ("actions", "final_state", "success")
GOLD_KEYS = ("success_conditions", "success_conditions_json", "golden_actions", "golden_actions_json")


class _BadLineError(Exception):
    pass


def read_row(value: object, file: str, line: int) -> Prediction:
    try:
        if not isinstance(value, dict):
            raise _BadLineError(f"Each line must be a JSON object, not {quoted(value)}.")
        fields = {key.strip().lower(): member for key, member in value.items()}
        reply, answer = _content(value, fields)
        if nests_deeper_than(answer, MAX_NESTING):
            raise _BadLineError(f"The answer is nested more than {MAX_NESTING} deep.")
        task, level_id = _task(fields), _id(fields)
    except _BadLineError as error:
        raise InputError(Problem(str(error), file, line)) from None
    state = _state(fields, reply)
    return Prediction(task=task, id=level_id, reply=reply, answer=answer, state=state, file=file, line=line)


def _task(fields: Record) -> str:
    task = next((fields[key] for key in TASK_KEYS if fields.get(key)), "")
    if not isinstance(task, str):
        raise _BadLineError(f"The task must be a name such as 'lamp', not {quoted(task)}.")
    return task


def _id(fields: Record) -> str:
    given = [fields[key] for key in ID_KEYS if fields.get(key) not in (None, "")]
    if not given:
        raise _BadLineError(f"There is no 'id' that names the level. The line has {_keys(fields)}.")
    # Tools often put a row number beside the real id.
    if (level_id := next((value for value in given if isinstance(value, str)), None)) is None:
        raise _BadLineError(f"The id must be a level’s id, such as 'lamp-000', not {quoted(given[0])}.")
    return level_id


def _content(original: Record, fields: Record) -> tuple[str | None, object]:
    """The reply and the answer, one of them None. Beside a reply, 'answer' is the gold: never read it."""
    if replies := [fields[key] for key in REPLY_KEYS if key in fields]:
        return _reply(next((reply for reply in replies if reply is not None), ""))
    if task_of_record(original) or ("actions" not in fields and any(key in fields for key in GOLD_KEYS)):
        raise _BadLineError(
            "This is one of the dataset’s own records, that is, the answer key. Upload your model’s replies."
        )
    if "answer" in fields:
        return (fields["answer"], None) if isinstance(fields["answer"], str) else (None, fields["answer"])
    if "actions" in fields:
        return None, {key: fields[key] for key in EPISODE_KEYS if key in fields}
    if fields.get("error"):
        return "", None
    raise _BadLineError(f"There is no 'reply' or 'answer'. The line has {_keys(fields)}.")


def _reply(value: object) -> tuple[str | None, object]:
    match value:
        case str(text) | [str(text)]:
            return text, None
        case dict():
            return None, value
    raise _BadLineError(f"The reply must be text, not {quoted(value)}. Put each repeat on a line of its own.")


def _state(fields: Record, reply: str | None) -> ReplyState:
    if fields.get("state") in list(ReplyState):
        return ReplyState(fields["state"])
    if reply == "" and fields.get("error"):
        return ReplyState.ERROR
    if reply and reply.rfind("<think>") > reply.rfind("</think>"):
        return ReplyState.TRUNCATED
    return ReplyState.COMPLETE


def _keys(fields: Record) -> str:
    return f"the keys {listed(map(quoted, list(fields)[:8]))}" if fields else "no keys"
