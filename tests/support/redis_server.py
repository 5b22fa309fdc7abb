"""Finds Redis for the tests. `make test` runs this module, which installs it if it can."""

import os
import shutil
import subprocess
import sys

import pytest

MISSING = "no redis-server was found, so the tests on Redis cannot run: install it, or put it on PATH"


def require_redis():
    if not shutil.which("redis-server"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)


def install():
    if os.geteuid() == 0 and shutil.which("apt-get"):
        print("Installing Redis for the tests", flush=True)
        unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for arguments in (["update"], ["install", "--no-install-recommends", "redis-server"]):
            subprocess.run(["apt-get", "-qq", *arguments], env=unattended, check=False)


if __name__ == "__main__" and not shutil.which("redis-server"):
    install()
    if not shutil.which("redis-server"):
        print(f"WARNING: {MISSING}", file=sys.stderr)
