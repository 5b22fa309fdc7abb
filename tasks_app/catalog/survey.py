"""The costly part of an ingest: each level's audit and its chance, on every core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import scoring
from scoring.core.level import Finding

FEWEST_TO_SHARE = 250
LEVELS_PER_TURN = 16
MOST_PROCESSES = 4

_inherited: Sequence[scoring.Level] = ()


class Survey(NamedTuple):
    findings: list[Finding]
    chance: float | None
    """None for an unranked level too."""


def survey(levels: Sequence[scoring.Level]) -> list[Survey]:
    """Forked processes inherit the levels and touch no database. Forking is safe on Linux alone."""
    cores = min(len(os.sched_getaffinity(0)), MOST_PROCESSES) if sys.platform == "linux" else 1
    if cores == 1 or len(levels) < FEWEST_TO_SHARE:
        return [_survey(level) for level in levels]
    with ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), _inherit, (levels,)) as pool:
        return list(pool.map(_survey_inherited, range(len(levels)), chunksize=LEVELS_PER_TURN))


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
