"""The sample files of lm-evaluation-harness and of lmms-eval, which grew out of it."""

import posixpath
from collections.abc import Iterator

from scoring.core.values import quoted
from scoring.predictions.drafts import Draft
from scoring.predictions.formats.record import BadRecordError, Format, Item, count, replied, text, tokens
from scoring.predictions.positions import position

DEFAULT_TOKEN_LIMIT = 256


def _is_sample(item: Item) -> bool:
    return item.has("doc_id", "filtered_resps")


def _read(item: Item) -> Iterator[Draft]:
    # Each item is written once for each filter, with the same raw replies.
    if item.file.first_filter is None:
        item.file.first_filter = text(item.get("filter"))
    if text(item.get("filter")) != item.file.first_filter:
        return
    _warn_of_defaults(item)
    level_id = item.id_within(item.get("doc"))
    prompt = item.get("input") or item.get("arguments", "gen_args_0", "arg_0")
    place = None if level_id else position(item.get("doc_id"), prompt, item.get("target"))
    if not (level_id or place):
        raise BadRecordError(f"'doc_id' must be a row’s number, not {quoted(item.get('doc_id'))}.")
    folder, name = posixpath.split(item.path)
    task = item.index.task(text(item.get("doc", "env"))) or ""
    for repeat, reply in enumerate(_replies(item), 1):
        counts = tokens(item.get("token_counts", repeat - 1))
        row = item.row(level_id or "?", task=task, repeat=repeat, **replied(reply), **counts)
        yield Draft(row, owner_folder=folder, task_hint=name, position=place)


def _replies(item: Item) -> list[str]:
    replies = [item.get("resps") or item.get("filtered_resps")]
    for _ in range(2):
        replies = [inner for outer in replies for inner in (outer if isinstance(outer, list) else [outer])]
    if not all(reply is None or isinstance(reply, str) for reply in replies):
        raise BadRecordError("The replies are not text. Run the task with 'generate_until'.")
    return [text(reply) for reply in replies] or [""]


def _warn_of_defaults(item: Item) -> None:
    settings = "arguments", "gen_args_0", "arg_1"
    if not isinstance(item.get(*settings), dict):
        return
    if isinstance(until := item.get(*settings, "until"), list) and "\n\n" in until:
        item.warn("generation stopped at the first blank line, which cuts replies short. Set 'until' to [].")
    limit = count(*(item.get(*settings, key) for key in ("max_gen_toks", "max_tokens", "max_new_tokens")))
    if (limit or 0) <= DEFAULT_TOKEN_LIMIT:
        item.warn("generation was limited to 256 tokens or fewer. Raise 'max_gen_toks'.")


LM_EVAL = Format(
    "lm-evaluation-harness samples",
    lambda item: _is_sample(item) and item.get("arguments", "gen_args_0"),
    _read,
)
LMMS_EVAL = Format("lmms-eval samples", _is_sample, _read)
