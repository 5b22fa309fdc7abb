"""The costly part of an ingest: each level's audit and its chance, on every core."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import scoring
from scoring.core.level import Finding

FEWEST_TO_SHARE = 250
LEVELS_PER_TURN = 10
MOST_PROCESSES = 4

_inherited: Sequence[scoring.Level] = ()


class Survey(NamedTuple):
    findings: list[Finding]
    chance: float | None
    """None for an unranked level too."""


@contextmanager
def surveyed(levels: Sequence[scoring.Level]) -> Iterator[Iterator[Survey]]:
    """The levels' surveys in order. Later ones are worked out while the caller stores the earlier ones.

    Forked processes inherit the levels and touch no database. Forking is safe on Linux alone.
    """
    cores = min(len(os.sched_getaffinity(0)), MOST_PROCESSES) if sys.platform == "linux" else 1
    if cores == 1 or len(levels) < FEWEST_TO_SHARE:
        yield map(_survey, levels)
        return
    gc.freeze()  # or each child, in collecting, would copy all of its parent's pages
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), _inherit, (levels,))
    try:
        yield pool.map(_survey_inherited, range(len(levels)), chunksize=LEVELS_PER_TURN)
    finally:
        pool.shutdown(cancel_futures=True)


def _survey(level: scoring.Level) -> Survey:
    return Survey(level.audit(), None if level.unranked_reason else level.chance())


def _inherit(levels: Sequence[scoring.Level]) -> None:
    global _inherited
    _inherited = levels
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An orphan would keep the parent's database connection open, and with it the edition's lock."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _survey_inherited(index: int) -> Survey:
    return _survey(_inherited[index])
