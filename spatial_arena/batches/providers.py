"""Each provider's form of a request, and its limits on one batch."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from scoring.core.episode import Image
from scoring.core.values import Record
from scoring.predictions.names import request_id
from spatial_arena.batches.questions import Question
from spatial_arena.settings import Settings

MEGABYTE = 1_000_000  # the smaller of its two meanings
ANTHROPIC_MAX_TOKENS = 20_000  # it insists on a limit; this is the highest of SimVerse's own runners


@dataclass(frozen=True, slots=True, kw_only=True)
class Provider:
    name: str
    title: str
    request: Callable[[Question, int, Settings], Record]
    """Takes the number of the repeat."""
    needs_model: bool = False
    temperature_warning: str = ""
    max_requests: int = sys.maxsize
    max_bytes: int = sys.maxsize
    suffix: str = ".jsonl"
    opening: bytes = b""
    separator: bytes = b"\n"
    closing: bytes = b"\n"


def chat_content(text: str, images: Iterable[Image]) -> list[Record]:
    """A user's message in the form of OpenAI's chat completions."""

    def picture(image: Image) -> Record:
        kind = "video_url" if image.content_type.startswith("video/") else "image_url"
        return {"type": kind, kind: {"url": image.url}}

    return _parts(text, images, _typed_text, picture)


def chat_body(messages: list[Record], settings: Settings, limit: Record) -> Record:
    """`limit` is the token limit, under the names that the server reads."""
    sampling = _given(**limit, temperature=settings.temperature)
    return {"model": settings.model, **sampling, **settings.extra, "messages": messages}


def _openai(question: Question, repeat: int, settings: Settings) -> Record:
    messages: list[Record] = [
        {"role": "system", "content": question.prompt.system},
        {"role": "user", "content": chat_content(question.prompt.user, question.images)},
    ]
    return {
        "custom_id": request_id(question.task, question.id, repeat),
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": chat_body(messages, settings, {"max_completion_tokens": settings.max_tokens}),
    }


def _anthropic(question: Question, repeat: int, settings: Settings) -> Record:
    def picture(image: Image) -> Record:
        source = {"type": "base64", "media_type": image.content_type, "data": image.base64}
        return {"type": "image", "source": source}

    content = _parts(question.prompt.user, question.images, _typed_text, picture)
    return {
        "custom_id": request_id(question.task, question.id, repeat),
        "params": {
            "model": settings.model,
            "max_tokens": settings.max_tokens or ANTHROPIC_MAX_TOKENS,
            **_given(temperature=settings.temperature),
            **settings.extra,
            "system": question.prompt.system,
            "messages": [{"role": "user", "content": content}],
        },
    }


def _gemini(question: Question, repeat: int, settings: Settings) -> Record:
    def picture(image: Image) -> Record:
        return {"inlineData": {"mimeType": image.content_type, "data": image.base64}}

    parts = _parts(question.prompt.user, question.images, lambda text: {"text": text}, picture)
    limits = _given(maxOutputTokens=settings.max_tokens, temperature=settings.temperature)
    return {
        "key": request_id(question.task, question.id, repeat),
        "request": {
            "generationConfig": limits | settings.extra,
            "systemInstruction": {"parts": [{"text": question.prompt.system}]},
            "contents": [{"role": "user", "parts": parts}],
        },
    }


def _plain(question: Question, repeat: int, settings: Settings) -> Record:
    return {"task": question.task, "id": question.id, "repeat": repeat} | question.as_json()


def _parts(
    text: str, images: Iterable[Image], words: Callable[[str], Record], picture: Callable[[Image], Record]
) -> list[Record]:
    """The text, then each picture after its caption."""
    parts = [words(text)]
    for image in images:
        parts += [words(image.caption), picture(image)] if image.caption else [picture(image)]
    return parts


def _typed_text(text: str) -> Record:
    return {"type": "text", "text": text}


def _given(**members: object) -> Record:
    return {name: value for name, value in members.items() if value is not None}


_ALL = [
    Provider(
        name="openai",
        title="OpenAI",
        request=_openai,
        needs_model=True,
        max_requests=50_000,
        max_bytes=200 * MEGABYTE,
    ),
    Provider(
        name="anthropic",
        title="Anthropic",
        request=_anthropic,
        needs_model=True,
        temperature_warning="Anthropic’s newest models refuse every request that sets a temperature.",
        max_requests=100_000,
        max_bytes=256 * MEGABYTE,
        suffix=".json",
        opening=b'{"requests": [\n',
        separator=b",\n",
        closing=b"\n]}\n",
    ),
    Provider(name="gemini", title="Gemini", request=_gemini, max_bytes=2_000 * MEGABYTE),
    Provider(name="plain", title="Plain JSON Lines", request=_plain),
]

PROVIDERS = {provider.name: provider for provider in _ALL}
