"""Progress lines."""

import contextlib
import sys


def say(line: str) -> None:
    """Write to standard error, because a command's standard output may be read by a program."""
    with contextlib.suppress(OSError):  # A closed terminal must not interrupt a shutdown.
        print(line, file=sys.stderr, flush=True)
