"""A model behind an OpenAI-compatible chat endpoint."""

import re
from dataclasses import dataclass

import httpx2

from scoring.core.values import Record
from scoring.predictions import ReplyState
from scoring.predictions.general.leaves import first_completion
from scoring.predictions.records import dig, text
from spatial_arena.batches import Settings
from spatial_arena.batches.providers import chat_body
from spatial_arena.connection import Connection, NoResponseError, json_of
from spatial_arena.console import CommandError

ROUTE = "chat/completions"
LONGEST_COMPLAINT = 300
ADVICE = {
    401: "Check the key, which is read from the variable that --key-env names.",
    402: "Check the account’s credit.",
    403: "Check that the key may use this model.",
    404: "Check --model, and --endpoint, which usually ends in /v1.",
    405: "Check --endpoint, which usually ends in /v1.",
}
"""For the failures that every later request would meet too."""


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


class Endpoint(Connection):
    def __init__(self, address: str, key: str, settings: Settings, *, retries: int, timeout: float) -> None:
        super().__init__(address.rstrip("/").removesuffix(ROUTE), key, retries=retries, timeout=timeout)
        self.settings, self._key = settings, key

    def complete(self, messages: list[Record]) -> Completion:
        try:
            response = self.call("POST", ROUTE, json=chat_body(messages, self.settings))
        except NoResponseError as error:
            raise RequestFailedError(str(error)) from error
        if response.is_redirect or response.status_code in ADVICE:
            raise CommandError(f"{self._complaint(response)} {ADVICE.get(response.status_code, ADVICE[405])}")
        body = json_of(response)
        if dig(body, "error", "code") == "content_filter":
            return Completion("", ReplyState.REFUSED)
        found = first_completion(body)
        if not response.is_success or not found or found["state"] is ReplyState.ERROR:
            raise RequestFailedError(self._complaint(response))
        found["reasoning"] = found["reasoning"] or None
        return Completion(**found)

    def _complaint(self, response: httpx2.Response) -> str:
        body = json_of(response)
        said = text(dig(body, "error", "message") or dig(body, "error") or dig(body, "message"))
        if self._key:  # some servers repeat it
            said = said.replace(self._key, "[the key]")
        said = re.sub(r"[\s\x00-\x1f]+", " ", said)[:LONGEST_COMPLAINT].strip(" .")
        return f"{self.host} gave no reply (HTTP {response.status_code}{': ' if said else ''}{said})."
