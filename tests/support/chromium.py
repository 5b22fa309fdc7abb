"""Finds a browser for the tests. `make test` runs this module, which installs one if there is none."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import apt

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MISSING = "no Chromium was found, so the browser tests cannot run: install it, or put it on PATH"


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def downloaded_by(playwright):
    path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def is_installed():
    if on_path():
        return True
    with sync_playwright() as playwright:
        return bool(downloaded_by(playwright))


def install():
    """Root tries the system's package first: it brings the libraries that Playwright's build needs too."""
    print("Installing Chromium for the browser tests", flush=True)
    if apt.is_usable():
        apt.update()
        # The shell costs less CPU, but not every system has it.
        for package in ("chromium-headless-shell", "chromium"):
            if apt.install(package, "fonts-dejavu-core"):
                break
    if not on_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


if __name__ == "__main__" and not is_installed():
    install()
    if not is_installed():
        print(f"WARNING: {MISSING}", file=sys.stderr)
