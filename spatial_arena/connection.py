"""The one HTTP client: it rides out rate limits and brief faults, and tells the rest in a sentence."""

import json
import re
import threading
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx2
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    retry_if_result,
    stop_after_attempt,
    wait_exponential_jitter,
)

from scoring.core.values import quoted
from spatial_arena.console import CommandError, say

FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0
LONGEST_WAIT = 900
"""Seconds. A server that asks for more is better come back to."""
JSON_HEADERS = {"Content-Type": "application/json"}
PASSING_FAULTS = {408, 429, 500, 502, 503, 504, 520, 522, 524, 529}


class NoResponseError(CommandError):
    """The server was reached, and this request got no answer from it."""


class StoppedError(CommandError):
    """The connection was told to stop, so the request was not sent."""


class Connection(httpx2.Client):
    """Threads may share it. Unless told to, it follows no redirect: the secret is for one server."""

    def __init__(self, address: str, secret: str, *, retries: int, timeout: float) -> None:
        if not (secret.isascii() and secret.isprintable()):
            raise CommandError("The key or token holds characters that cannot be sent. Copy it again.")
        super().__init__(
            base_url=checked_address(address),
            headers={"Authorization": f"Bearer {secret}"} if secret else {},
            timeout=httpx2.Timeout(timeout, connect=10),
            limits=httpx2.Limits(max_connections=None),
        )
        self.host = self.base_url.netloc.decode()
        self._retries = retries
        self._was_reached = False
        self._quiet_until = 0.0
        self._stopped = threading.Event()

    def __exit__(self, *exception: Any) -> None:
        self.stop()
        super().__exit__(*exception)

    def stop(self) -> None:
        """Make every thread give up at its next `pause`."""
        self._stopped.set()

    def pause(self, seconds: float = 0) -> None:
        if self._stopped.wait(max(seconds, 0)):
            raise StoppedError("The command was stopped.")

    def call(self, method: str, path: str, *, repeatable: bool = True, **content: Any) -> httpx2.Response:
        """The final response, which may be a failure. A request that is not `repeatable` is sent once."""
        if "json" in content:  # escaped, since a model's text may hold what UTF-8 cannot
            content |= {"content": json.dumps(content.pop("json")), "headers": JSON_HEADERS}
        return self.request(method, path, extensions={"repeatable": repeatable}, **content)

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        """Every request passes here, those of a library that borrows the client too."""
        request.extensions["timeout"] = self.timeout.as_dict()
        retrying = Retrying(
            # A server that has never answered is most likely at another address, which no wait will mend.
            retry=retry_if_exception(lambda error: isinstance(error, CommandError) and self._was_reached)
            | retry_if_result(lambda response: self.status_of(response) in PASSING_FAULTS),
            stop=stop_after_attempt(1 + self._retries * request.extensions.get("repeatable", True)),
            wait=wait_exponential_jitter(
                multiplier=FIRST_PAUSE / 2, jitter=FIRST_PAUSE / 2, max=LONGEST_PAUSE
            ),
            before_sleep=self._keep_quiet,
            sleep=self.pause,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        return retrying(self._send_once, request, **options)

    def status_of(self, response: httpx2.Response) -> int:
        """The status by which to decide whether to try again."""
        return response.status_code

    def _send_once(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        self.pause(self._quiet_until - time.monotonic())
        host = request.url.netloc.decode()
        try:
            response = super().send(request, **options)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            message = f"{host} cannot be reached ({_cause(error)}). Check the address and the network."
            raise CommandError(message) from error
        except httpx2.RequestError as error:
            self._was_reached = True
            raise NoResponseError(f"{host} gave no answer ({_cause(error)}).") from error
        self._was_reached = True
        return response

    def _keep_quiet(self, state: RetryCallState) -> None:
        """A rate limit holds for every thread, not only the one that met it."""
        if state.outcome is None or state.outcome.failed:
            return
        (response := state.outcome.result()).close()
        seconds, now = seconds_to_wait(response.headers), time.monotonic()
        if seconds > LONGEST_WAIT:
            raise CommandError(f"{self.host} asks for a wait of {seconds / 60:,.0f} minutes. Try again then.")
        if seconds > LONGEST_PAUSE and now > self._quiet_until:
            say(f"{self.host} is limiting requests. Waiting {seconds:.0f} s.")
        self._quiet_until = max(self._quiet_until, now + seconds)


def seconds_to_wait(headers: Mapping[str, str]) -> float:
    """What `Retry-After` asks for, in seconds or as a date, or failing that the `t` of `RateLimit`."""
    window = re.search(r";\s*t=([0-9]+)", headers.get("RateLimit", ""))
    retry_after = headers.get("Retry-After", window[1] if window else "")
    try:
        if retry_after.replace(".", "", 1).isdecimal():
            return float(retry_after)
        moment = parsedate_to_datetime(retry_after)
    except ValueError:
        return 0
    return max((moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)


def json_of(response: httpx2.Response) -> Any:
    """None if the body is something else."""
    try:
        return response.json()
    except ValueError:
        return None


def checked_address(address: str) -> httpx2.URL:
    """Raises `CommandError` unless it is a web address."""
    try:
        url = httpx2.URL(address.strip())
        url.host.encode("idna")
    except (httpx2.InvalidURL, UnicodeError):
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise CommandError(f"{quoted(address)} is not a web address that starts with http:// or https://.")
    return url


def _cause(error: Exception) -> str:
    return str(error).rpartition("] ")[2].rstrip(".") or type(error).__name__
