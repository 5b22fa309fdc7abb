"""Looks at the machine's processes without relying on the launcher's own records."""

import contextlib
import sys
from pathlib import Path

import pytest

from benchmark_site.launcher.processes import wait_until

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def processes_of(data_dir):
    """The ids of the processes that work in the folder, or were given it as an argument."""
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if bytes(data_dir) in (process / "cmdline").read_bytes():
                found.add(int(process.name))
            if (process / "cwd").readlink().is_relative_to(data_dir):
                found.add(int(process.name))
    return found


def server_pid(data_dir):
    return int((data_dir / "postgres/data/postmaster.pid").read_text().split()[0])


def child_pid(data_dir, name):
    return int((data_dir / "run" / f"{name}.pid").read_text())


def eventually(condition):
    assert wait_until(condition, 120)
