"""Processes that can be found again, even after the program that started them was killed."""

import contextlib
import fcntl
import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.locks import open_lock, try_lock

POLL_SECONDS = 0.02
KILL_SECONDS = 10.0


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL_SECONDS)
    return True


class PidFile:
    """The id of a process group, in a file whose lock the group inherits.

    An id alone proves nothing, since ids are reused. While the lock is held, though, the processes that we
    started are alive and the id is still theirs.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def start(self, command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        """Start the command in a session of its own, out of reach of the terminal's Ctrl-C."""
        with open_lock(self.path) as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.truncate()
            inherited = [file.fileno(), *options.pop("pass_fds", ())]
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, start_new_session=True, pass_fds=inherited, **options
            )
            file.write(str(process.pid))
        return process

    def is_alive(self) -> bool:
        with open_lock(self.path) as file:
            return not try_lock(file, fcntl.LOCK_SH)  # Shared, or two who ask at once would see each other.

    def send(self, number: signal.Signals) -> None:
        if self.is_alive() and (group := self.path.read_text()):
            with contextlib.suppress(ProcessLookupError):
                os.killpg(int(group), number)

    def wait_or_kill(self, seconds: float) -> None:
        if wait_until(lambda: not self.is_alive(), seconds):
            return
        self.send(signal.SIGKILL)
        if not wait_until(lambda: not self.is_alive(), KILL_SECONDS):
            raise LaunchError(f"A process that holds {self.path} will not stop: end it, then try again.")
