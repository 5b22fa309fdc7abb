"""Reading an upload in a child process, whose memory and CPU time are capped.

A small file can be made to cost a parser gigabytes or minutes. The child is forked, since starting Python
afresh would take a second. It must leave the database alone, so it asks its parent for any level's record.
"""

import os
import pickle
import resource
import signal
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import NoReturn

import scoring
from scoring.core.values import Record, counted
from scoring.predictions import Reading
from scoring.predictions.index import Levels
from tasks_app.catalog.selectors import StoredLevels

MIB = 1024**2
BASE_MEMORY_MIB, MEMORY_PER_MIB, MAX_MEMORY_MIB = 300, 100, 4_000
BASE_CPU_SECONDS, CPU_SECONDS_PER_MIB, MAX_CPU_SECONDS = 6, 6, 120
MAX_KEPT_MIB = 256
PATIENCE = 5  # times the CPU time, for a busy host
ADVICE = "Save it as JSON Lines with little but ids and replies, or send it in parts."


def read_capped(read: Callable[[Levels], Reading], levels: Mapping[str, StoredLevels], size: int) -> Reading:
    """What `read` gives for these levels, or a refusal if it costs more than `size` bytes of upload may."""
    memory = min(BASE_MEMORY_MIB + MEMORY_PER_MIB * size // MIB, MAX_MEMORY_MIB)
    seconds = min(BASE_CPU_SECONDS + CPU_SECONDS_PER_MIB * size // MIB, MAX_CPU_SECONDS)
    ours, theirs = Pipe()
    if not (child := os.fork()):
        _run_child(
            read,
            {task: _AskedLevels(task, ids, theirs) for task, ids in levels.items()},
            theirs,
            memory,
            seconds,
        )
    theirs.close()
    try:
        outcome = _serve(ours, levels, seconds * PATIENCE)
    finally:
        ours.close()
        os.kill(child, signal.SIGKILL)
        _, status = os.waitpid(child, 0)
    if isinstance(outcome, Reading):
        return outcome
    if isinstance(outcome, RuntimeError):
        raise outcome
    is_slow = isinstance(outcome, TimeoutError) or os.waitstatus_to_exitcode(status) == -signal.SIGXCPU
    cost = counted(seconds, "second") if is_slow else f"{memory:,} MiB of memory"
    message = f"Reading this upload takes over {cost}, which is the limit for its size. {ADVICE}"
    return Reading(problems=[scoring.Problem(message)])


def _serve(child: Connection, levels: Mapping[str, StoredLevels], patience: float) -> object:
    """Answers the child's requests for a task's records, and gives its last message. None if it dies."""
    while child.poll(patience):
        try:
            message = child.recv()
        except (EOFError, OSError):
            return None
        if not isinstance(message, str):
            return message
        with suppress(OSError):
            child.send(dict(levels[message].level_set.levels.values_list("slug", "record")))
    return TimeoutError()


def _run_child(
    read: Callable[[Levels], Reading], levels: Levels, parent: Connection, memory: int, seconds: int
) -> NoReturn:
    try:
        _cap(memory, seconds)
        result = pickle.dumps(read(levels))
        if len(result) > MAX_KEPT_MIB * MIB:
            too_much = f"An upload may hold at most {MAX_KEPT_MIB} MiB of replies and answers."
            result = pickle.dumps(Reading(problems=[scoring.Problem(too_much)]))
        parent.send_bytes(result)
    except MemoryError:
        pass
    except Exception:
        parent.send(RuntimeError(f"The reader broke.\n{traceback.format_exc()}"))
    finally:
        os._exit(0)  # the parent's connections and files must not be closed or flushed


def _cap(memory: int, seconds: int) -> None:
    os.environ["ARROW_DEFAULT_MEMORY_POOL"] = "system"  # its own reserves a gigabyte at once
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
    with suppress(FileNotFoundError):  # only Linux enforces a cap on memory
        inherited = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (inherited + memory * MIB,) * 2)


class _AskedLevels(Mapping[str, scoring.Level]):
    """A task's levels as the child sees them. Their ids are known, and their records come when needed."""

    def __init__(self, task: str, ids: StoredLevels, parent: Connection) -> None:
        self._task, self._ids, self._parent = task, list(ids), parent
        self._levels: dict[str, scoring.Level] = {}

    def __getitem__(self, slug: str) -> scoring.Level:
        if slug not in self._levels:
            self._levels[slug] = scoring.TASKS[self._task].read(self._records[slug])
        return self._levels[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    @cached_property
    def _records(self) -> dict[str, Record]:
        self._parent.send(self._task)
        records: dict[str, Record] = self._parent.recv()
        return records
