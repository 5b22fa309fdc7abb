"""Real sites to measure, on throwaway data folders."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.speed.uploads import Researcher
from tests.support.site import RunningSite


@contextmanager
def simverse_site(reference: Path, folder: Path, workers: int = 2) -> Iterator[tuple[Any, Researcher]]:
    with RunningSite(folder, "--workers", workers, "--ingest", reference / "data/simverse") as running:
        running.arena("shell", "-c", "from tests.speed.fill import await_baselines; await_baselines()")
        yield running, Researcher(running.url, running.arena("token", "benchmark").stdout.split()[-1])
