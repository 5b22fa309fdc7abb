"""The files of known tools, each told by the keys of a record, and the lines of our own `arena run`."""

from scoring.core.values import Record, as_number, quoted
from scoring.core.verdict import ReplyState
from scoring.log_formats import LOG_FORMATS
from scoring.predictions.general.ids import PLACE
from scoring.predictions.records import (
    BadRecordError,
    Format,
    Item,
    count,
    dig,
    objects,
    text,
    without_answers,
)
from scoring.predictions.shelf import whole
from scoring.registry import TASKS

DEFAULT_TOKEN_LIMIT = 256
BATCH_INPUT = "This is a batch’s input. Upload the output file that the provider returned."
SUMMARY = "This is a summary with no replies. Upload the samples file, or the whole log."
INSPECT_STORE_KEY = "spatial_arena"
"""Where, in a sample's store, our own Inspect task keeps the line that `arena run` would write."""
REQUEST_KEYS = {"body", "params", "request", "requests", "model_input"}
REQUEST_LABELS = {"custom_id", "key", "record_id", "method", "url", "metadata"}
PLAYED_PROTOCOLS = [task.played_protocol for task in TASKS.values() if task.played_protocol]
RUN_KEYS = {"task", "id", "repeat", "model", "edition", "state"}
READ_KEYS = RUN_KEYS | {"reply", "answer", "usage", "error", "reasoning"}


def _labels(record: object) -> Record:
    """The short texts of a dataset's record, among which are its id and its task."""
    members = record.items() if isinstance(record, dict) else ()
    return {key: value for key, value in members if 0 < len(text(value)) < 100 and "{" not in value}


def _inspect(item: Item) -> Record:
    if isinstance(line := item.get("store", INSPECT_STORE_KEY), dict):
        failed = {"state": "error", "reply": "", "answer": None} if item.get("error") else {}
        return line | {"repeat": item.get("epoch")} | ({} if line.get("ended") else failed)
    choice, number = item.get("output", "choices", 0), count(item.get("id"))
    blocks = objects(content := dig(choice, "message", "content"))
    said = "\n".join(text(block["text"]) for block in blocks if "text" in block)
    thought = "\n".join(text(block["reasoning"]) for block in blocks if "reasoning" in block)
    reply = text(item.get("output", "completion")) or text(content) or said
    item.document.header["task"] = dig(item.document.header, "eval", "task")
    return {
        **({PLACE: number - 1} if number else {"id": item.get("id")}),
        **{key: item.get(key) for key in ("epoch", "input", "target")},
        "doc": _labels(item.get("metadata")),
        "model": dig(item.document.header, "eval", "model"),
        "output": {"id": item.get("uuid"), "text": reply, "reasoning": thought},
        "usage": item.get("output", "usage"),
        "stop_reason": "length" if item.get("limit") else dig(choice, "stop_reason"),
        "error": bool(item.get("error") and not reply),  # a scorer's crash leaves the reply good
    }


def _lm_eval(item: Item) -> Record | None:
    # Each item is written once for each filter, with the same raw replies.
    if item.document.header.setdefault("filter", item.get("filter")) != item.get("filter"):
        return None
    if isinstance(settings := item.get("arguments", "gen_args_0", "arg_1"), dict):
        if isinstance(settings.get("until"), list) and "\n\n" in settings["until"]:
            item.warn("generation stopped at the first blank line, which cuts replies. Set 'until' to [].")
        limit = count(*map(settings.get, ("max_gen_toks", "max_tokens", "max_new_tokens")))
        if (limit or 0) <= DEFAULT_TOKEN_LIMIT:
            item.warn("generation was limited to 256 tokens or fewer. Raise 'max_gen_toks'.")
    return {
        PLACE: item.get("doc_id"),
        "doc": _labels(item.get("doc")),
        "input": item.get("input") or item.get("arguments", "gen_args_0", "arg_0"),
        "target": item.get("target"),
        "resps": item.get("resps") or item.get("filtered_resps"),
        "token_counts": item.get("token_counts"),
    }


def _is_inspect(item: Item) -> bool:
    output = item.has("id", "epoch") and item.get("output")
    return isinstance(output, dict) and bool({"choices", "completion"} & {*output})


def _is_request(item: Item) -> bool:
    asked = [item.get(key) for key in REQUEST_KEYS if isinstance(item.get(key), dict | list)]
    is_bare = item.fields.keys() <= REQUEST_KEYS | REQUEST_LABELS
    return is_bare and bool(asked) and not dig(asked[0], "choices") and not dig(asked[0], 0, "response")


def _is_batch(item: Item, id_key: str) -> bool:
    return item.has(id_key) and any(isinstance(item.get(key), dict) for key in ("response", "error"))


FORMATS = (  # the first that recognises a record reads it
    Format("Inspect log", _is_inspect, reshape=_inspect),
    Format("Vertex AI batch output", lambda item: item.has("processed_time")),
    Format("Anthropic batch results", lambda item: item.has("custom_id") and item.get("result", "type")),
    Format("OpenAI batch output", lambda item: _is_batch(item, "custom_id")),
    Format("Gemini batch output", lambda item: _is_batch(item, "key")),
    Format(
        "lm-evaluation-harness samples", lambda item: item.get("arguments", "gen_args_0"), reshape=_lm_eval
    ),
    Format("lmms-eval samples", lambda item: item.has("doc_id", "filtered_resps"), reshape=_lm_eval),
    *LOG_FORMATS,
    without_answers(BATCH_INPUT, _is_request),
    without_answers(SUMMARY, lambda item: item.has("results", "configs") or item.has("epoch", "model_usage")),
    without_answers(SUMMARY, lambda item: item.has("eval", "plan") and not item.get("samples")),
)


def format_of(item: Item) -> Format | None:
    return next((known for known in FORMATS if known.recognises(item)), None)


def is_run_line(item: Item) -> bool:
    has_its_keys = item.fields.keys() >= RUN_KEYS and (item.has("reply") or item.has("answer"))
    return has_its_keys or item.get("protocol") in PLAYED_PROTOCOLS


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
