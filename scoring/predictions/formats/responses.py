"""What a provider answers to one request, in whichever envelope it arrives."""

from collections.abc import Iterator
from typing import Any

from scoring.core.values import Record
from scoring.predictions.columns import column_key
from scoring.predictions.drafts import Draft
from scoring.predictions.formats.record import Item, count, dig, objects, replied, text, tokens

GEMINI_REFUSALS = (
    *("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT"),
    *("SPII", "IMAGE_SAFETY", "MODEL_ARMOR"),
)


def is_gemini(body: object) -> bool:
    return any(_either(body, key) is not None for key in ("candidates", "prompt_feedback", "usage_metadata"))


def is_response(body: object) -> bool:
    return is_gemini(body) or _is_openai(body) or dig(body, "type") == "message"


def response_drafts(item: Item, level_id: object, body: object, task: str = "") -> Iterator[Draft]:
    """A row for each choice. A body of no known shape is a failed request."""
    replies, usage = replies_in(body)
    model = text(dig(body, "model") or _either(body, "model_version"))
    stamp = text(dig(body, "id") or _either(body, "response_id"))
    for repeat, reply in enumerate(replies or [replied("", failed=True)], 1):
        counts = usage if repeat == 1 else {}  # they cover the whole request
        row = item.row(level_id, task=task, repeat=repeat, **reply, **counts)
        yield Draft(row, model=model, stamp=stamp and f"{stamp}/{repeat}", task_hint=item.path)


def text_of(content: object, kind: str = "text", joint: str = "") -> str:
    """A message's text, be it a string or a list of parts. Reasoning is a part of another kind."""
    parts = [text(part.get("text")) for part in objects(content) if part.get("type") == kind]
    return text(content) or joint.join(parts)


def _is_openai(body: object) -> bool:
    return isinstance(dig(body, "choices"), list) or dig(body, "object") == "response"


def replies_in(body: Any) -> tuple[list[Record], Record]:
    """The reply and state of each choice, and the request's token counts."""
    if is_gemini(body):
        return _gemini(body)
    usage = dig(body, "usage")
    if dig(body, "choices"):
        return [_chat_choice(choice) for choice in objects(body["choices"])], tokens(usage)
    if dig(body, "object") == "response":
        return [_openai_response(body)], tokens(usage)
    if isinstance(dig(body, "content"), list):
        inputs = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        return [_anthropic(body)], tokens(usage) | {
            "input_tokens": count(*(dig(usage, key) for key in inputs))
        }
    return [], {}


def _chat_choice(choice: Record) -> Record:
    stop = choice.get("finish_reason")
    return replied(
        text_of(dig(choice, "message", "content")) or text(choice.get("text")),
        refused=dig(choice, "message", "refusal") or stop == "content_filter",
        cut=stop == "length",
    )


def _openai_response(body: Record) -> Record:
    parts = [
        part
        for output in objects(body.get("output"))
        if output.get("type") == "message" and output.get("phase") != "commentary"
        for part in objects(output.get("content"))
    ]
    filtered = dig(body, "incomplete_details", "reason") == "content_filter"
    return replied(
        text_of(parts, "output_text"),
        failed=body.get("status") in ("failed", "cancelled"),
        refused=filtered or any(part.get("type") == "refusal" for part in parts),
        cut=body.get("status") == "incomplete",
    )


def _anthropic(message: Record) -> Record:
    stop = message.get("stop_reason")
    return replied(
        text_of(message["content"]),
        refused=stop == "refusal",
        cut=stop in ("max_tokens", "model_context_window_exceeded"),
    )


def _gemini(body: Record) -> tuple[list[Record], Record]:
    replies = [_gemini_candidate(candidate) for candidate in objects(body.get("candidates"))]
    blocked = _either(_either(body, "prompt_feedback"), "block_reason")
    usage = _either(body, "usage_metadata")
    outputs = (_either(usage, key) for key in ("candidates_token_count", "thoughts_token_count"))
    counts = {"input_tokens": count(_either(usage, "prompt_token_count")), "output_tokens": count(*outputs)}
    return replies or [replied("", refused=blocked)], counts


def _gemini_candidate(candidate: Record) -> Record:
    parts = objects(dig(candidate, "content", "parts"))
    stop = _either(candidate, "finish_reason")
    return replied(
        "".join(text(part.get("text")) for part in parts if not part.get("thought")),
        refused=stop in GEMINI_REFUSALS,
        cut=stop == "MAX_TOKENS",
    )


def _either(record: object, key: str) -> Any:
    """Gemini's files are in camelCase, and its library's dumps in snake_case."""
    members = record.items() if isinstance(record, dict) else ()
    return next((value for name, value in members if column_key(name) == key), None)
