"""The real benchmark data and conformance vectors, which the repository does not carry."""

import json
import os
from pathlib import Path

import pytest

REFERENCE_DIR = Path(os.environ.get("ARENA_REFERENCE_DIR") or Path(__file__).parents[2] / "shared")


def reference_path(relative):
    """A path in the reference folder. Without the folder the test skips, except in CI, where it fails."""
    path = REFERENCE_DIR / relative
    if not path.exists():
        why = f"{path} is missing: set ARENA_REFERENCE_DIR to the folder of reference data"
        if os.environ.get("CI"):
            pytest.fail(why)
        pytest.skip(why)
    return path


def reference_lines(relative):
    """The objects of a JSON Lines file in the reference folder."""
    return [json.loads(line) for line in reference_path(relative).read_bytes().split(b"\n") if line.strip()]
