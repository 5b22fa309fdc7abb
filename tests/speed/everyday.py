"""Starting a site, loading it and uploading to it, by the clock."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from tests.speed import cutrope
from tests.speed.figures import Figure, seconds
from tests.speed.sites import simverse_site
from tests.speed.uploads import PUZZLES, SIMVERSE, replies
from tests.support.database import temporary_data_dir
from tests.support.site import RunningSite

FULL_RUN = {"at_most": 2, "held_to": 5}
SETTLING_SECONDS = 5  # web processes go on warming up after the site is ready


def figures(reference: Path) -> Iterator[Figure]:
    with temporary_data_dir() as folder:
        yield from _starts(reference, folder)
        with simverse_site(reference, folder) as (site, researcher):
            for name, tasks, bounds in (("2,214", PUZZLES, {"at_most": 3}), ("2,486", SIMVERSE, FULL_RUN)):
                taken = researcher.publishing_seconds(replies(reference, tasks))
                yield Figure(f"{name} replies, from the request to the boards", taken, "s", **bounds)
            cuts = cutrope.action_to_picture(site.url, levels=12)
            yield Figure("cutrope, from a key to its picture, median", median(cuts), "ms", at_most=150)
            yield Figure("The same, slowest", max(cuts), "ms")


def _starts(reference: Path, folder: Path) -> Iterator[Figure]:
    nothing_compiled = {"NUMBA_CACHE_DIR": str(folder.parent / "kernels")}  # as after an install
    site = RunningSite(folder, "--workers", 2, env=nothing_compiled)
    try:
        yield Figure("First start", seconds(site.__enter__), "s", at_most=30)
        site.stop()
        yield Figure("A later start", seconds(site.__enter__), "s", at_most=8)
        time.sleep(SETTLING_SECONDS)
        sources = [reference / "data" / name for name in ("simverse", "spatialworld")]
        taken = sum(seconds(partial(site.arena, "ingest", source)) for source in sources)
        yield Figure("Both benchmarks ingested", taken, "s", at_most=10)
    finally:
        site.stop()
