"""What a line of `arena run` says of how its answer was made."""

from scoring.core.values import Record, as_number, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.records import BadRecordError, Item, count
from scoring.predictions.shelf import whole
from scoring.registry import TASKS

PLAYED_PROTOCOLS = [task.played_protocol for task in TASKS.values() if task.played_protocol]
RUN_KEYS = {"task", "id", "repeat", "model", "edition", "state"}
READ_KEYS = RUN_KEYS | {"reply", "answer", "usage", "error", "reasoning"}


def is_run_line(item: Item) -> bool:
    return item.get("protocol") in PLAYED_PROTOCOLS or (
        item.fields.keys() >= RUN_KEYS and (item.has("reply") or item.has("answer"))
    )


def is_played(item: Item) -> bool:
    """Whether the line is an episode played on our frames. The first release wrote no 'protocol'."""
    if item.has("protocol"):
        return item.get("protocol") in PLAYED_PROTOCOLS
    keys, answer = item.raw.keys() - {"usage"}, item.get("answer")
    if keys == RUN_KEYS | {"reply"}:
        return bool(item.get("state") == ReplyState.ERROR)
    return keys == RUN_KEYS | {"answer"} and isinstance(answer, dict) and [*answer] == ["actions"]


def played_content(item: Item, state: ReplyState) -> Record:
    """The actions alone: our replay decides a played episode, whatever else the line claims."""
    if isinstance(actions := item.get("answer", "actions"), list):
        return {"reply": None, "answer": {"actions": whole(actions)}, "claimed": None, "played": True}
    if state is ReplyState.ERROR:
        return {"reply": "", "answer": None, "claimed": None, "played": True}
    raise BadRecordError("A played episode needs an 'answer' with its list of 'actions'.")


def provenance(item: Item) -> Record:
    """A row's reach, settings and transcript. Other tools use those names for other things."""
    settings, reach = whole(item.get("settings")), item.get("reach")
    found: Record = {"settings": settings} if isinstance(settings, dict) else {}
    if not is_run_line(item):
        return found
    if reach is not None and (as_number(reach) or 0) <= 0:
        raise BadRecordError(f"'reach' must be a distance in metres, not {quoted(reach)}.")
    turns = [] if item.get("transcript") is None else item.get("transcript")
    if not isinstance(turns, list):
        raise BadRecordError(f"'transcript' must be a list of turns, not {quoted(turns)}.")
    return found | {"reach": as_number(reach), "transcript": [_turn(*pair) for pair in enumerate(turns, 1)]}


def _turn(number: int, turn: object) -> Record:
    if not (isinstance(turn, dict) and isinstance(turn.get("reply"), str) and "action" in turn):
        raise BadRecordError(
            f"Turn {number} of 'transcript' must have a 'reply' as text and an 'action', not {quoted(turn)}."
        )
    checks = {
        "reasoning": isinstance(turn.get("reasoning"), str),
        "input_tokens": count(turn.get("input_tokens")) == turn.get("input_tokens"),
        "output_tokens": count(turn.get("output_tokens")) == turn.get("output_tokens"),
        "state": turn.get("state") in list(ReplyState),
    }
    given = [key for key in checks if turn.get(key) is not None]
    if bad := next((key for key in given if not checks[key]), None):
        raise BadRecordError(f"Turn {number} of 'transcript' cannot have {quoted(turn[bad])} as its '{bad}'.")
    return {key: turn[key] for key in ("reply", *given)} | {"action": whole(turn["action"])}
