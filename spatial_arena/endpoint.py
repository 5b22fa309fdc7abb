"""A model behind an OpenAI-compatible chat endpoint, and the ways in which real ones depart from that."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import httpx2

from scoring.core.values import Record, printable
from scoring.predictions import ReplyState
from scoring.predictions.general.leaves import first_completion
from scoring.predictions.records import count, dig, text, tokens
from spatial_arena.batches.providers import chat_body
from spatial_arena.connection import Connection, NoResponseError, json_of
from spatial_arena.console import CommandError
from spatial_arena.estimate import CHARACTERS_PER_TOKEN, fewest_tokens
from spatial_arena.settings import Settings, public

ROUTE = "chat/completions"
LONGEST_COMPLAINT = 300
ADVICE = {
    401: "Check the key, which is read from the variable that --key-env names.",
    402: "Check the account’s credit.",
    404: "Check --model, and --endpoint, which usually ends in /v1.",
    405: "Check --endpoint, which usually ends in /v1.",
}
"""For the failures that every later request would meet too."""
LIMIT_NAMES = [("max_completion_tokens", "max_tokens"), ("max_completion_tokens",), ("max_tokens",)]
"""Both at first, since Ollama silently ignores the newer. A server that refuses one gets the other."""
GREETING: list[Record] = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": [{"type": "text", "text": "Say hello."}]},
]
SHORT_REPLY = 16  # the lowest limit that every provider takes
ENLARGE_CONTEXT = (
    "Its context size is too small, so it drops the task without saying so. Raise it (in Ollama, "
    "OLLAMA_CONTEXT_LENGTH or num_ctx). If the server only miscounts, pass --no-context-check."
)

_BAD_KEY = re.compile(r"(?i)api[ _]key.{0,12}(not valid|invalid|expired)|(invalid|a valid) api[ _]key")
_NAMES_LIMIT = re.compile(r"max_(completion_)?tokens")


class RequestFailedError(Exception):
    """One request gave no reply; the next may. The message is for the terminal, never for a file."""


@dataclass(frozen=True, slots=True)
class Completion:
    reply: str
    state: ReplyState
    reasoning: str | None = None
    """What the server gives apart from the reply."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    served_model: str | None = None
    """The version that answered, as the server names it."""


class Endpoint(Connection):
    checks_context = True
    on_spending: Callable[[int, int], object] | None = None
    """Is told the tokens in and out of every response, those that are then tried again too."""

    def __init__(self, address: str, key: str, settings: Settings, *, retries: int, timeout: float) -> None:
        super().__init__(address.rstrip("/").removesuffix(ROUTE), key, retries=retries, timeout=timeout)
        self.settings, self._key = settings, key
        self._limit_names = LIMIT_NAMES[0]
        self._has_replied = False
        self._largest_held = 0

    def complete(self, messages: list[Record]) -> Completion:
        """Raises `RequestFailedError`, or `CommandError` for a failure that every request would meet."""
        response = self._post(messages, self.settings.max_tokens)
        body, status = _body(response), self.status_of(response)
        if response.is_redirect or status in ADVICE:
            raise CommandError(f"{self._complaint(response)} {ADVICE.get(status, ADVICE[405])}")
        if dig(body, "error", "code") == "content_filter" or (status == 403 and self._was_flagged(response)):
            return Completion("", ReplyState.REFUSED)
        if status != 200 or not (found := first_completion(body)):
            raise RequestFailedError(self._complaint(response))
        self._has_replied = True
        if self.checks_context and found["input_tokens"]:
            self._check_context(messages, found["input_tokens"], body)
        served = public(self._without_key(printable(text(dig(body, "model")))))[:100]
        found.update(reasoning=found["reasoning"] or None, served_model=served or None)
        return Completion(**found)

    def status_of(self, response: httpx2.Response) -> int:
        """A fault may arrive inside HTTP 200, as an error object or as an ending that is not a known one."""
        body = _body(response)
        if response.status_code == 400 and _BAD_KEY.search(_said(body)):  # as Gemini has it
            return 401
        if not response.is_success:
            return response.status_code
        error = dig(body, "error") or dig(body, "choices", 0, "error")
        if 400 <= (code := count(dig(error, "code")) or 0) < 600:
            return code
        found = first_completion(body)
        return 200 if found and found["state"] is not ReplyState.ERROR else 502

    def _post(self, messages: list[Record], limit: int | None, *, repeatable: bool = True) -> httpx2.Response:
        for names in LIMIT_NAMES[LIMIT_NAMES.index(self._limit_names) :]:
            body = chat_body(messages, self.settings, dict.fromkeys(names, limit))
            try:
                response = self.call("POST", ROUTE, json=body, repeatable=repeatable)
            except NoResponseError as error:
                raise RequestFailedError(str(error)) from error
            if response.is_success:
                self._limit_names = names
            if not (limit and response.status_code in (400, 422) and _NAMES_LIMIT.search(response.text)):
                break
        return response

    def _send_once(self, request: httpx2.Request, **options: object) -> httpx2.Response:
        response = super()._send_once(request, **options)
        if self.on_spending and response.is_success:
            body = _body(response)
            usage = tokens(dig(body, "usage"))
            if usage["input_tokens"] or usage["output_tokens"]:
                self.on_spending(usage["input_tokens"] or 0, usage["output_tokens"] or 0)
            elif found := first_completion(body):  # a cap must hold on a server that reports nothing
                asked = len(re.sub(rb'"data:[^"]*"', b"", request.content))
                said = len(found["reply"] + found["reasoning"])
                self.on_spending(asked // CHARACTERS_PER_TOKEN, said // CHARACTERS_PER_TOKEN)
        return response

    def _was_flagged(self, response: httpx2.Response) -> bool:
        """Whether a 403 is about this input. If a harmless one meets it too, it is about the key."""
        try:
            status = self.status_of(self._post(GREETING, SHORT_REPLY, repeatable=False))
        except RequestFailedError:
            return self._has_replied
        if status in (401, 403):
            raise CommandError(f"{self._complaint(response)} Check that the key may use this model.")
        return status == 200 or self._has_replied

    def _check_context(self, messages: list[Record], read: int, body: object) -> None:
        """Stop if the server cannot have read all the text."""
        if read < (floor := fewest_tokens(messages)):
            raise CommandError(
                f"{self.host} read {read:,} tokens of a prompt that has at least {floor:,}. {ENLARGE_CONTEXT}"
            )
        # Pictures can make up the count. Ollama has kept the task if it reads less without it.
        system, first, *later = messages
        task, *pictures = first["content"]
        size = floor + 768 * str(messages).count("'type': 'image_url'")
        if dig(body, "system_fingerprint") != "fp_ollama" or not pictures or size <= self._largest_held:
            return
        without = self._post([system, first | {"content": pictures}, *later], 1)
        if rest := tokens(dig(_body(without), "usage"))["input_tokens"]:
            if read - rest < fewest_tokens([first | {"content": [task]}]) / 2:
                raise CommandError(
                    f"{self.host} read {read:,} tokens, and {rest:,} without the task. {ENLARGE_CONTEXT}"
                )
            self._largest_held = size

    def _complaint(self, response: httpx2.Response) -> str:
        body = _body(response)
        ending = text(dig(body, "choices", 0, "finish_reason") or dig(body, "done_reason"))
        said = self._without_key(_said(body) or (ending and f"it ended with {ending}"))
        said = printable(re.sub(r"[\s\x00-\x1f]+", " ", said))[:LONGEST_COMPLAINT].strip(" .")
        return f"{self.host} gave no reply (HTTP {response.status_code}{': ' if said else ''}{said})."

    def _without_key(self, said: str) -> str:
        """Some servers repeat it, whole or with its middle starred out."""
        return (
            re.sub(r"[\w-]+\*{4,}\w+", "[the key]", said.replace(self._key, "[the key]"))
            if self._key
            else said
        )


def _body(response: httpx2.Response) -> object:
    """Gemini wraps an error in a list."""
    body = json_of(response)
    return dig(body, 0) if isinstance(body, list) else body


def _said(body: object) -> str:
    error = dig(body, "error") or dig(body, "choices", 0, "error")
    return text(dig(error, "message") or error or dig(body, "message") or dig(body, "detail"))
