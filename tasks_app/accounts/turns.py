"""Costly requests take turns, so that a web process always has threads and time left for cheap ones.

What is shared out is one process's own, so the counts are kept in its memory.
"""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

MAX_RUNNING = 3


class BusyError(Exception):
    """The caller holds as many of the process's threads as they may."""


class Turns:
    """One request of each caller runs at a time, and `MAX_RUNNING` in all. The others wait."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._held: Counter[str] = Counter()
        self._own_turn: dict[str, threading.Lock] = {}
        self._any_turn = threading.Semaphore(MAX_RUNNING)
        self._counting = threading.Lock()

    @contextmanager
    def place(self, caller: str) -> Iterator[Place]:
        """A place in the line, or `BusyError`.

        A caller may hold half of the threads. Once three quarters are held, only newcomers are let in.
        """
        with self._counting:
            own = self._held[caller]
            if own and (own >= self._threads / 2 or self._held.total() >= self._threads * 3 / 4):
                raise BusyError
            self._held[caller] += 1
            place = Place(self._own_turn.setdefault(caller, threading.Lock()), self._any_turn)
        try:
            yield place
        finally:
            with self._counting:
                self._held[caller] -= 1
                if not self._held[caller]:
                    del self._held[caller], self._own_turn[caller]


class Place:
    """A request's place in the line, and the CPU time that its turns have taken."""

    def __init__(self, own_turn: threading.Lock, any_turn: threading.Semaphore) -> None:
        self._own_turn, self._any_turn = own_turn, any_turn
        self.cpu_seconds = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._own_turn, self._any_turn:
            start = time.thread_time()
            try:
                yield
            finally:
                self.cpu_seconds += time.thread_time() - start
