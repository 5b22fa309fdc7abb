"""An HTTP client that rides out brief faults and rate limits, and gives up quickly on the rest."""

import math
import threading
import time
from collections.abc import Callable
from typing import Any

import httpx2
from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

from tasks_app.catalog.downloads.errors import CARRY_ON, DownloadError

PAUSES_BEFORE_TRIES = (0, 0.25, 0.5, 1.5)
LONGEST_WAIT = 330
"""Seconds. The Hub counts requests over five minutes, and SimVerse has thousands of files."""
TIMEOUT = httpx2.Timeout(30, connect=10)


class Client(httpx2.Client):
    """Any response that it returns is final. A fault that outlasts the retries is a `DownloadError`."""

    def __init__(self, token_variable: str, say: Callable[[str], None]) -> None:
        super().__init__(follow_redirects=True)
        self._token_variable = token_variable
        self._say = say
        self._cancelled = threading.Event()
        self._announcing = threading.Lock()
        self._announced_until = 0.0

    def cancel(self) -> None:
        """Make every thread give up at its next `pause`."""
        self._cancelled.set()

    def pause(self, seconds: float = 0) -> None:
        if self._cancelled.wait(seconds):
            raise DownloadError(f"The download was stopped; {CARRY_ON}.")

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        request.extensions["timeout"] = TIMEOUT.as_dict()  # huggingface_hub asks for none
        host = request.url.netloc.decode()
        for pause in PAUSES_BEFORE_TRIES:
            self.pause(pause)
            try:
                response = super().send(request, **options)
            except httpx2.RequestError as error:
                failure = _unreachable(host, error)
                if isinstance(error, httpx2.TimeoutException):  # it has had its time already
                    break
            else:
                if not (response.is_server_error or _is_rate_limited(response)):
                    return response
                response.close()
                failure = self._wait_out(host, response)
        raise failure

    def _wait_out(self, host: str, response: httpx2.Response) -> DownloadError:
        """Wait for as long as the host asks, and give the error to raise should no later try succeed."""
        if response.is_server_error:
            return DownloadError(f"{host} is failing (HTTP {response.status_code}); try again later.")
        seconds = _seconds_to_wait(response.headers)
        when = f"in {math.ceil(seconds / 60)} minutes" if seconds > LONGEST_WAIT else "in a few minutes"
        failure = DownloadError(
            f"{host} is limiting requests; set {self._token_variable} for a higher limit, "
            f"or {CARRY_ON} {when}."
        )
        if seconds > LONGEST_WAIT:
            raise failure
        with self._announcing:  # every thread meets the same limit
            if seconds and time.monotonic() >= self._announced_until:
                self._announced_until = time.monotonic() + seconds
                self._say(f"{host} is limiting requests. Waiting {seconds} s.")
        self.pause(seconds)
        return failure


def _unreachable(host: str, error: Exception) -> DownloadError:
    cause = str(error).rstrip(".") or type(error).__name__
    return DownloadError(f"The connection to {host} failed ({cause}); check the network, then {CARRY_ON}.")


def _is_rate_limited(response: httpx2.Response) -> bool:
    """GitHub also says so with a 403."""
    spent = response.headers.get("X-RateLimit-Remaining") == "0" or "Retry-After" in response.headers
    return response.status_code == 429 or (response.status_code == 403 and spent)


def _seconds_to_wait(headers: httpx2.Headers) -> int:
    if (delay := headers.get("Retry-After", "")).isdecimal():
        return int(delay)
    if (reset := headers.get("X-RateLimit-Reset", "")).isdecimal():
        return max(0, math.ceil(int(reset) - time.time()))
    limit = parse_ratelimit_headers(headers)
    return limit.reset_in_seconds if limit else 0
