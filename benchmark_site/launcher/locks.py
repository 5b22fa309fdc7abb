"""File locks. The kernel drops one when its last holder ends, however it ends, so none is ever stale."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from benchmark_site.launcher import LaunchError


def open_lock(path: Path) -> TextIO:
    try:
        return os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+")
    except OSError as error:
        raise LaunchError(
            f"Cannot write to {path} ({error.strerror}): run as its owner, or set ARENA_DATA_DIR."
        ) from error


def try_lock(file: TextIO, kind: int = fcntl.LOCK_EX) -> bool:
    """Take the lock unless that would mean waiting."""
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def locked(path: Path) -> Iterator[TextIO]:
    """Wait for the exclusive lock."""
    with open_lock(path) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield file
