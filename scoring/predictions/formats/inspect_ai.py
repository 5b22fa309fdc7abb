"""The samples of an Inspect log, be it .eval or .json."""

from collections.abc import Iterator

from scoring.predictions.drafts import Draft
from scoring.predictions.formats.record import Format, Item, count, dig, replied, text, tokens
from scoring.predictions.formats.responses import text_of
from scoring.predictions.positions import position


def _is_sample(item: Item) -> bool:
    output = item.get("output")
    return (
        item.has("id", "epoch") and isinstance(output, dict) and bool({"choices", "completion"} & {*output})
    )


def _read(item: Item) -> Iterator[Draft]:
    choice = item.get("output", "choices", 0)
    reply = text(item.get("output", "completion")) or text_of(dig(choice, "message", "content"), joint="\n")
    stop = dig(choice, "stop_reason")
    content = replied(
        reply,
        failed=item.get("error") and not reply,  # a scorer's crash leaves the reply good
        refused=stop == "content_filter",
        cut=stop in ("max_tokens", "model_length") or item.get("limit"),
    )
    level_id, place = item.get("id"), None
    if not item.index.knows(level_id):
        if named := item.id_within(item.get("metadata")):
            level_id = named
        elif isinstance(level_id, int) and (
            place := position(level_id - 1, item.get("input"), item.get("target"))
        ):
            level_id = "?"
    row = item.row(
        level_id,
        task=item.index.task(text(item.get("metadata", "env"))) or "",
        repeat=count(item.get("epoch")) or 1,
        **content,
        **tokens(item.get("output", "usage")),
    )
    yield Draft(
        row,
        model=text(dig(item.header, "eval", "model")),
        task_hint=text(dig(item.header, "eval", "task")),
        stamp=text(item.get("uuid")),
        position=place,
    )


INSPECT = Format("Inspect log", _is_sample, _read)
