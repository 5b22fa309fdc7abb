"""A running site's API."""

import threading
from collections.abc import Iterator
from typing import Any

from scoring import InputError, Problem
from scoring.core.values import Record, listed, quoted
from spatial_arena.connection import Connection, json_of
from spatial_arena.console import CommandError

RETRIES = 4
TIMEOUT = 600  # a large upload is read before it is answered
MAX_AT_ONCE = 6  # a site refuses a caller who holds too many of its threads
PAGE_SIZE = 1000
GET_A_TOKEN = "Make one on the site or with `arena token USER`, and set ARENA_TOKEN or --token."


class RefusedError(InputError):
    """The site understood the request and found fault with it."""


class Site(Connection):
    def __init__(self, address: str, token: str) -> None:
        self._token = token.strip()
        self._at_once = threading.Semaphore(MAX_AT_ONCE)
        super().__init__(address, self._token, retries=RETRIES, timeout=TIMEOUT)

    def require_token(self, purpose: str) -> None:
        if not self._token:
            raise CommandError(f"{purpose} needs an API token. {GET_A_TOKEN}")

    def api(self, method: str, path: str, *, repeatable: bool = False, **content: Any) -> Any:
        repeatable = repeatable or method == "GET"
        with self._at_once:
            response = self.call(method, f"api/v1/{path}", repeatable=repeatable, **content)
        body, status = json_of(response), response.status_code
        if response.is_success and isinstance(body, dict | list):
            return body
        if status == 401:
            raise CommandError(f"{self.host} does not accept the token. {GET_A_TOKEN}")
        if isinstance(body, dict) and "problems" in body:
            problems = (Problem(each["message"], each["file"], each["line"]) for each in body["problems"])
            raise (RefusedError if status == 400 else InputError)(*problems)
        if response.has_redirect_location:
            raise CommandError(f"{self.host} redirects to {response.headers['Location']}. Use that site.")
        if status == 413:
            raise CommandError(f"The upload is too large for {self.host}. Compress it, or send it in parts.")
        if response.is_server_error:
            raise CommandError(f"{self.host} is failing (HTTP {status}). Try again later.")
        raise CommandError(f"{self.host} does not answer as a Spatial Arena does (HTTP {status}).")

    def pages(self, path: str) -> Iterator[Record]:
        """By number, since the address of the next page may be one that holds only behind a proxy."""
        number, more = 1, True
        while more:
            page = self.api("GET", path, params={"page": number, "page_size": PAGE_SIZE})
            yield from page["results"]
            number, more = number + 1, bool(page["next"])

    def edition(self, slug: str) -> Record:
        match self.api("GET", "editions/"):
            case [{"slug": _}, *_] as found:
                editions: dict[str, Record] = {edition["slug"]: edition for edition in found}
            case _:
                raise CommandError(f"{self.host} lists no editions.")
        if slug not in editions:
            raise CommandError(f"There is no edition {quoted(slug)}. {self.host} has {listed(editions)}.")
        return editions[slug]
