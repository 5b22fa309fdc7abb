"""HTTP for the commands: it rides out rate limits and brief faults, and tells the rest in a sentence."""

import json
import random
import threading
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx2

from scoring.core.values import quoted
from spatial_arena.console import CommandError

FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0
LONGEST_WAIT = 900
"""Seconds. A server that asks for more is better come back to."""
JSON_HEADERS = {"Content-Type": "application/json"}
PASSING_FAULTS = {408, 429, 500, 502, 503, 504, 520, 522, 524, 529}


class NoResponseError(CommandError):
    """The server was reached, and this request got no answer from it."""


class Connection(httpx2.Client):
    """Threads may share it. It follows no redirect, so the secret goes to the named server alone."""

    def __init__(self, address: str, secret: str, *, retries: int, timeout: float) -> None:
        if not (secret.isascii() and secret.isprintable()):
            raise CommandError("The key or token holds characters that cannot be sent. Copy it again.")
        super().__init__(
            base_url=_checked(address),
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
        self._stopped.set()
        super().__exit__(*exception)

    def call(self, method: str, path: str, *, repeatable: bool = True, **content: Any) -> httpx2.Response:
        """The final response, which may be a failure. A request that is not `repeatable` is sent once."""
        if "json" in content:  # escaped, since a model's text may hold what UTF-8 cannot
            content |= {"content": json.dumps(content.pop("json")), "headers": JSON_HEADERS}
        for attempt in range(self._retries if repeatable else 0):
            pause = min(FIRST_PAUSE * 2**attempt, LONGEST_PAUSE) * random.uniform(0.5, 1)
            try:
                response = self._call_once(method, path, content)
            except CommandError:
                if not self._was_reached:  # most likely a wrong address, which waiting will not mend
                    raise
            else:
                if response.status_code not in PASSING_FAULTS:
                    return response
                if "Retry-After" in response.headers:
                    self._keep_quiet(seconds_to_wait(response.headers["Retry-After"]))
            self._sleep(pause)
        return self._call_once(method, path, content)

    def _call_once(self, method: str, path: str, content: dict[str, Any]) -> httpx2.Response:
        self._sleep(self._quiet_until - time.monotonic())
        try:
            response = self.request(method, path, **content)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            message = f"{self.host} cannot be reached ({_cause(error)}). Check the address, and that it runs."
            raise CommandError(message) from error
        except httpx2.RequestError as error:
            self._was_reached = True
            raise NoResponseError(f"{self.host} gave no answer ({_cause(error)}).") from error
        self._was_reached = True
        return response

    def _keep_quiet(self, seconds: float) -> None:
        """A rate limit holds for every thread, not only the one that met it."""
        if seconds > LONGEST_WAIT:
            raise CommandError(f"{self.host} asks for a wait of {seconds / 60:,.0f} minutes. Try again then.")
        self._quiet_until = max(self._quiet_until, time.monotonic() + seconds)

    def _sleep(self, seconds: float) -> None:
        if self._stopped.wait(max(seconds, 0)):
            raise CommandError("The command was stopped.")


def seconds_to_wait(retry_after: str) -> float:
    """The header holds seconds or a date. One that holds neither asks for nothing."""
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


def _checked(address: str) -> httpx2.URL:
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
