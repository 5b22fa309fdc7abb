"""Finds Redis for the tests. `make test` runs this module, which installs it if it can."""

import os
import shutil
import sys

import pytest

from tests.support import apt

MISSING = "no redis-server was found, so the tests on Redis cannot run: install it, or put it on PATH"


def require_redis():
    if not shutil.which("redis-server"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)


def install():
    if apt.is_usable():
        print("Installing Redis for the tests", flush=True)
        apt.update()
        apt.install("redis-server")


if __name__ == "__main__" and not shutil.which("redis-server"):
    install()
    if not shutil.which("redis-server"):
        print(f"WARNING: {MISSING}", file=sys.stderr)
