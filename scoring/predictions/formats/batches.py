"""The output and error files of the providers' batch APIs."""

from collections.abc import Iterator

from scoring.predictions.columns import ID_KEYS, REPLY_KEYS
from scoring.predictions.drafts import Draft
from scoring.predictions.formats.record import BadRecordError, Format, Item
from scoring.predictions.formats.responses import is_gemini, response_drafts


def _is_failure(item: Item) -> bool:
    return isinstance(item.get("error"), dict) and not any(item.get(key) for key in REPLY_KEYS)


def _is_openai(item: Item) -> bool:
    answered = item.get("response", "body") is not None or item.get("response", "status_code")
    return item.has("custom_id") and bool(answered or _is_failure(item))


def _read_openai(item: Item) -> Iterator[Draft]:
    succeeded = not item.get("error") and item.get("response", "status_code") in (200, None)
    return response_drafts(item, item.get("custom_id"), item.get("response", "body") if succeeded else None)


def _read_anthropic(item: Item) -> Iterator[Draft]:
    succeeded = item.get("result", "type") == "succeeded"
    return response_drafts(item, item.get("custom_id"), item.get("result", "message") if succeeded else None)


def _is_gemini(item: Item) -> bool:
    if any(map(item.has, ID_KEYS)):
        return False
    return is_gemini(item.get("response")) or (
        (item.has("key") or item.has("metadata")) and _is_failure(item)
    )


def _read_gemini(item: Item) -> Iterator[Draft]:
    return response_drafts(item, _google_id(item), None if item.get("error") else item.get("response"))


def _read_vertex(item: Item) -> Iterator[Draft]:
    return response_drafts(item, _google_id(item), None if item.get("status") else item.get("response"))


def _google_id(item: Item) -> str:
    if level_id := item.id_within(item.fields, item.get("metadata"), item.get("request", "labels")):
        return level_id
    raise BadRecordError("The response names no level. Give each request the level’s id as its 'key'.")


VERTEX = Format("Vertex AI batch output", lambda item: item.has("processed_time"), _read_vertex)
ANTHROPIC = Format(
    "Anthropic batch results",
    lambda item: item.has("custom_id") and item.get("result", "type"),
    _read_anthropic,
)
OPENAI = Format("OpenAI batch output", _is_openai, _read_openai)
GEMINI = Format("Gemini batch output", _is_gemini, _read_gemini)
