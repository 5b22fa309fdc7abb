"""Costly requests take turns, so that a web process always has threads and time left for cheap ones.

What is shared out is one process's own, so the counts are kept in its memory.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

MAX_RUNNING = 3
SLOW_CPU_SECONDS = 0.1


class BusyError(Exception):
    """The caller holds as many of the process's threads as they may."""


@dataclass
class _Caller:
    """Kept for as long as they have a request in the line."""

    places: int = 0
    has_been_slow: bool = False
    turn: threading.Lock = field(default_factory=threading.Lock)


class Turns:
    """One request of each caller runs at a time, and `MAX_RUNNING` in all. The others wait."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._callers: dict[str, _Caller] = {}
        self._any_turn = threading.Semaphore(MAX_RUNNING)
        self._counting = threading.Lock()

    @contextmanager
    def place(self, name: str, *, is_move: bool = False) -> Iterator[Place]:
        """A place in the line, or `BusyError`.

        A caller's share is half of the threads. Once three quarters are held, only newcomers have one.
        A player's move may wait beyond it while the caller's turns are quick, as a class's are.
        """
        with self._counting:
            held = sum(each.places for each in self._callers.values())
            caller = self._callers.setdefault(name, _Caller())
            is_full = caller.places >= self._threads / 2 or held >= self._threads * 3 / 4
            is_extra = is_full and caller.places > 0
            if is_extra and (caller.has_been_slow or not is_move):
                raise BusyError
            caller.places += 1
        try:
            yield Place(caller, self._any_turn, is_extra)
        finally:
            with self._counting:
                caller.places -= 1
                if not caller.places:
                    del self._callers[name]


class Place:
    """A request's place in the line, and the CPU time that its turns have taken."""

    def __init__(self, caller: _Caller, any_turn: threading.Semaphore, is_extra: bool) -> None:
        self._caller, self._any_turn, self._is_extra = caller, any_turn, is_extra
        self.cpu_seconds = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait, and then run. Beyond the share of a caller who has proved slow, raise `BusyError`."""
        with self._caller.turn:
            if self._is_extra and self._caller.has_been_slow:
                raise BusyError
            self._is_extra = False
            with self._any_turn:
                start = time.thread_time()
                try:
                    yield
                finally:
                    taken = time.thread_time() - start
                    self.cpu_seconds += taken
                    self._caller.has_been_slow |= taken > SLOW_CPU_SECONDS
