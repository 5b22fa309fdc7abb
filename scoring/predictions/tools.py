"""The files of known tools, each told by the keys of a record and reshaped for the general reader."""

from scoring.core.values import Record
from scoring.log_formats import LOG_FORMATS
from scoring.predictions.general.ids import PLACE
from scoring.predictions.records import Format, Item, count, dig, objects, text, without_answers

DEFAULT_TOKEN_LIMIT = 256
BATCH_INPUT = "This is a batch’s input. Upload the output file that the provider returned."
SUMMARY = "This is a summary with no replies. Upload the samples file, or the whole log."
INSPECT_STORE_KEY = "spatial_arena"
"""Where, in a sample's store, our own Inspect task keeps the line that `arena run` would write."""
REQUEST_KEYS = {"body", "params", "request", "requests", "model_input"}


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
    said, thought = (
        "\n".join(text(each[key]) for each in blocks if key in each) for key in ("text", "reasoning")
    )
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
    output = item.get("output")
    return (
        item.has("id", "epoch") and isinstance(output, dict) and bool({"choices", "completion"} & {*output})
    )


def _is_request(item: Item) -> bool:
    asked = [item.get(key) for key in REQUEST_KEYS if isinstance(item.get(key), dict | list)]
    is_bare = item.fields.keys() <= REQUEST_KEYS | {
        "custom_id",
        "key",
        "record_id",
        "method",
        "url",
        "metadata",
    }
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
