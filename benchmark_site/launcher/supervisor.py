"""Keeps services running until a stop is asked for."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.console import say

TICK_SECONDS = 0.05
CHECK_SECONDS = 0.5
LONGEST_DELAY = 30.0
STEADY_SECONDS = 30.0  # A service that lasts this long has its failures forgotten.


class StopRequested(Exception):  # noqa: N818 (not an error)
    pass


@dataclass
class Service:
    """Restarts something that has ended: at once the first time, then after ever longer delays."""

    name: str
    is_running: Callable[[], bool]
    start: Callable[[], None]
    failures: int = 0
    started_at: float = 0.0
    restart_at: float | None = None

    def check(self, now: float) -> None:
        if self.restart_at is None and not self.is_running():
            self._schedule_restart(now)
        if self.restart_at is not None and now >= self.restart_at:
            self.restart_at, self.started_at = None, now
            try:
                self.start()
            except (LaunchError, OSError) as error:
                say(str(error))

    def _schedule_restart(self, now: float) -> None:
        if now - self.started_at > STEADY_SECONDS:
            self.failures = 0
        delay = min(2**self.failures - 1, LONGEST_DELAY)
        self.failures += 1
        self.restart_at = now + delay
        say(f"{self.name} stopped: starting it again" + (f" in {delay:.0f} s" if delay else ""))


class Supervisor:
    def __init__(self) -> None:
        self.services: list[Service] = []
        self._stop_requested = False
        self._next_check = 0.0

    def request_stop(self, _signal: int) -> None:
        """Only notes the request, so that a signal never lands in the middle of starting something."""
        self._stop_requested = True

    def supervise_until(self, condition: Callable[[], bool]) -> None:
        while not self._stop_requested:
            if condition():
                return
            if (now := time.monotonic()) >= self._next_check:
                self._next_check = now + CHECK_SECONDS
                for service in self.services:
                    service.check(now)
            time.sleep(TICK_SECONDS)
        raise StopRequested
