"""Installs the system packages that the tests need."""

import os
import shutil
import subprocess


def is_usable():
    return os.geteuid() == 0 and bool(shutil.which("apt-get"))


def update():
    _run("update")


def install(*packages):
    """Whether it succeeded."""
    return _run("install", "--no-install-recommends", *packages)


def _run(*arguments):
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(["apt-get", "-qq", *arguments], env=unattended, check=False).returncode == 0
