"""The programs that `arena up` runs, each recorded in the data folder so that a later start can find it."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmark_site.launcher.processes import POLL_SECONDS, PidFile

# Variables that name the files through which a child and the launcher signal to each other.
READY_FILE = "ARENA_READY_FILE"
HOLD_FILE = "ARENA_HOLD_FILE"
GRACE_SECONDS = 8.0


class Child:
    def __init__(self, run_dir: Path, name: str, arguments: Sequence[str], **options: Any) -> None:
        """`arguments` are the interpreter's; `options` go to `subprocess.Popen`."""
        self.name = name
        self._arguments = arguments
        self._options = options
        self._pid_file = PidFile(run_dir / f"{name}.pid")
        self._ready_file = run_dir / f"{name}.ready"
        self._hold_file = run_dir / f"{name}.hold"
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        self._pid_file.wait_or_kill(0)  # The processes that a dead predecessor had forked.
        self._ready_file.unlink(missing_ok=True)
        self._process = self._pid_file.start(
            [sys.executable, "-P", "-u", *self._arguments],
            env=os.environ | {READY_FILE: str(self._ready_file), HOLD_FILE: str(self._hold_file)},
            cwd=self._ready_file.parent,  # Celery and gunicorn import from the current folder first.
            **self._options,
        )

    def hold(self) -> None:
        """Make the child stop at `wait_until_released`."""
        self._hold_file.write_text(str(os.getpid()))

    def release(self) -> None:
        self._hold_file.unlink()

    @property
    def exit_code(self) -> int | None:
        return self._process.poll() if self._process else None

    def is_running(self) -> bool:
        return self._process is not None and self.exit_code is None

    def is_ready(self) -> bool:
        return self.is_running() and self._ready_file.exists()


def report_ready(**_: object) -> None:
    """Called in a child, as a hook, once it can do its work."""
    if path := os.environ.get(READY_FILE):
        Path(path).touch()


def wait_until_released() -> None:
    """Called in a child. It gives up if the launcher has been killed, since nobody will release it then."""
    hold_file = Path(os.environ[HOLD_FILE])
    with contextlib.suppress(FileNotFoundError):
        while int(hold_file.read_text()) == os.getppid():
            time.sleep(POLL_SECONDS)
        sys.exit(1)


def stop_children(run_dir: Path) -> int:
    """Stop whatever is recorded in the folder, ours or an earlier launcher's, and say how many there were."""
    alive = [pid_file for path in run_dir.glob("*.pid") if (pid_file := PidFile(path)).is_alive()]
    for pid_file in alive:
        pid_file.send(signal.SIGTERM)
    deadline = time.monotonic() + GRACE_SECONDS
    for pid_file in alive:
        pid_file.wait_or_kill(deadline - time.monotonic())
    return len(alive)
