"""Reading an upload in a child process, whose memory and CPU time are capped.

A small file can be made to cost a parser gigabytes or minutes. The child is forked, since starting Python
afresh would take a second. It must leave the database alone, so it asks its parent for any level's record.
"""

import gc
import os
import pickle
import resource
import signal
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import NoReturn

import scoring
from scoring.core.values import Record, counted
from scoring.predictions import Reading, Shelf
from scoring.predictions.names import Levels
from tasks_app.catalog.selectors import StoredLevels
from tasks_app.common.priority import give_way_to_pages

MIB = 1024**2
BASE_MEMORY_MIB, MEMORY_PER_MIB, MAX_MEMORY_MIB = 300, 100, 4_000
BASE_CPU_SECONDS, CPU_SECONDS_PER_MIB, MAX_CPU_SECONDS = 6, 6, 120
SHELVED_PER_SECOND = 10 * MIB  # long replies earn more time, however small they were packed
MAX_KEPT_MIB = 256
ASKED_SINGLY = 25
PATIENCE = 20  # times the CPU time, since on a busy host the child gives way to pages
ADVICE = "Save it as JSON Lines with little but ids and replies, or send it in parts."


def read_capped(
    read: Callable[[Levels], Reading], levels: Mapping[str, StoredLevels], size: int, shelf: Shelf
) -> Reading:
    """What `read` gives for these levels, or a refusal if it costs more than `size` bytes of upload may."""
    memory = min(BASE_MEMORY_MIB + MEMORY_PER_MIB * size // MIB, MAX_MEMORY_MIB)
    seconds = min(BASE_CPU_SECONDS + CPU_SECONDS_PER_MIB * size // MIB, MAX_CPU_SECONDS)
    ours, theirs = Pipe()
    if not (child := os.fork()):
        shelf.on_growth = lambda size: _cap_time(seconds + size // SHELVED_PER_SECOND)
        asked = {task: _AskedLevels(task, ids, theirs) for task, ids in levels.items()}
        _run_child(partial(read, asked), theirs, memory, seconds)
    theirs.close()
    try:
        outcome = _serve(ours, levels, seconds * PATIENCE, shelf)
    finally:
        ours.close()
        os.kill(child, signal.SIGKILL)
        _, status, usage = os.wait4(child, 0)
    if isinstance(outcome, Reading):
        return outcome
    if isinstance(outcome, RuntimeError):
        raise outcome
    is_slow = isinstance(outcome, TimeoutError) or os.waitstatus_to_exitcode(status) == -signal.SIGXCPU
    seconds = max(seconds, int(usage.ru_utime + usage.ru_stime))
    cost = counted(seconds, "second") if is_slow else f"{memory:,} MiB of memory"
    message = f"Reading this upload takes over {cost}, which is the limit for its size. {ADVICE}"
    return Reading(problems=[scoring.Problem(message)])


def _serve(child: Connection, levels: Mapping[str, StoredLevels], patience: float, shelf: Shelf) -> object:
    """Answers the child's requests for levels' records, and gives its last message. None if it dies."""
    shelved = 0
    while child.poll(patience) or shelved < (shelved := os.fstat(shelf.file.fileno()).st_size):
        if not child.poll():  # it is still at work on long replies
            continue
        try:
            message = child.recv()
        except (EOFError, OSError):
            return None
        if not isinstance(message, tuple):
            return message
        task, slugs = message
        wanted = levels[task].level_set.levels.filter(slug__in=slugs)
        with suppress(OSError):
            child.send(dict(wanted.values_list("slug", "record")))
    return TimeoutError()


def _run_child(read: Callable[[], Reading], parent: Connection, memory: int, seconds: int) -> NoReturn:
    try:
        gc.freeze()  # or collecting would copy all of the parent's pages
        _cap(memory, seconds)
        result = pickle.dumps(read())
        if len(result) > MAX_KEPT_MIB * MIB:
            too_much = f"An upload may hold at most {MAX_KEPT_MIB} MiB of short replies and answers."
            result = pickle.dumps(Reading(problems=[scoring.Problem(too_much)]))
        parent.send_bytes(result)
    except MemoryError:
        pass
    except Exception:
        parent.send(RuntimeError(f"The reader broke.\n{traceback.format_exc()}"))
    finally:
        os._exit(0)  # the parent's connections and files must not be closed or flushed


def _cap(memory: int, seconds: int) -> None:
    give_way_to_pages()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _cap_time(seconds)
    with suppress(FileNotFoundError):  # only Linux enforces a cap on memory
        inherited = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (inherited + memory * MIB,) * 2)


def _cap_time(seconds: int) -> None:
    """Only the soft limit is set, so that it can rise. Its signal ends the process."""
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, resource.getrlimit(resource.RLIMIT_CPU)[1]))


class _AskedLevels(Mapping[str, scoring.Level]):
    """A task's levels as the child sees them. Their ids are known, and their records come when needed."""

    def __init__(self, task: str, ids: StoredLevels, parent: Connection) -> None:
        self._task, self._ids, self._parent = task, list(ids), parent
        self._records: dict[str, Record] = {}
        self._levels: dict[str, scoring.Level] = {}

    def __getitem__(self, slug: str) -> scoring.Level:
        if slug not in self._records:  # most uploads need a few levels, and the others need them all
            self._parent.send((self._task, [slug] if len(self._records) < ASKED_SINGLY else self._ids))
            self._records |= self._parent.recv()
        if slug not in self._levels:
            self._levels[slug] = scoring.TASKS[self._task].read(self._records[slug])
        return self._levels[slug]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)
