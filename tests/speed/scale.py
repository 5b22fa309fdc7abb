"""More workers, larger uploads, a crowd, and a thousand submissions."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from tests.speed import crowd
from tests.speed.figures import Figure, seconds
from tests.speed.sites import simverse_site
from tests.speed.uploads import SIMVERSE, TRIES, Researcher, replies
from tests.support.database import temporary_data_dir
from tests.support.processes import processes_of

SUBMISSIONS = 1000
PLAYERS = 100
REQUESTS = 200
RARE_POLL_SECONDS = 0.5  # answering polls takes the very cores that the workers are being measured on
PAGES = {
    "a board's page": ("/leaderboards/simverse/lamp/", 50),
    "a board from the API": ("/api/v1/editions/simverse/leaderboards/lamp/", 50),
    "the overview": ("/leaderboards/simverse/", None),
    "a level's page": ("/levels/simverse/lamp/lamp-000/", None),
}


def figures(reference: Path) -> Iterator[Figure]:
    usual, tenfold = (replies(reference, SIMVERSE, repeats) for repeats in (1, 10))
    with temporary_data_dir() as folder:
        with simverse_site(reference, folder, workers=1) as (_, researcher):
            alone = _scoring_seconds(researcher, tenfold)
        with simverse_site(reference, folder) as (site, researcher):
            yield Figure(
                "Two workers against one", alone / _scoring_seconds(researcher, tenfold), "×", at_least=1.7
            )
            ratio = researcher.publishing_seconds(tenfold) / researcher.publishing_seconds(usual)
            yield Figure("An upload ten times the size takes", ratio, "×", at_most=12)
            yield Figure("Peak memory of any process by then", _peak_megabytes(folder), "MB", at_most=500)
            yield from _crowded(site.url, researcher, tenfold)
            researcher.publish(usual)
            site.arena("shell", "-c", f"from tests.speed.fill import fill; fill({SUBMISSIONS})")
            yield from _full(researcher, usual)


def _scoring_seconds(researcher: Researcher, content: bytes) -> float:
    """From the upload's acceptance to its end: reading it is the web server's work, not the workers'."""
    return median(
        seconds(partial(researcher.wait, researcher.send(content), RARE_POLL_SECONDS)) for _ in range(TRIES)
    )


def _peak_megabytes(folder: Path) -> float:
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in processes_of(folder))
    return max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) / 1024


def _crowded(site_url: str, researcher: Researcher, large: bytes) -> Iterator[Figure]:
    with ThreadPoolExecutor(2) as pool:
        uploads = [pool.submit(researcher.publish, large) for _ in range(2)]
        times, errors = crowd.play(site_url, PLAYERS)
    for upload in uploads:
        upload.result()
    name = f"{PLAYERS} players during two tenfold uploads"
    yield Figure(f"{name}: errors in {len(times):,} requests", errors, at_most=0)
    yield Figure("The same: a request, 95th percentile", _percentile_95(times), "s")


def _full(researcher: Researcher, content: bytes) -> Iterator[Figure]:
    at = f"At {SUBMISSIONS:,} submissions"
    yield Figure(f"{at}: a new entry appears", seconds(partial(researcher.publish, content)), "s", at_most=10)
    for name, (address, target) in PAGES.items():
        times = [seconds(partial(_fetch, researcher, address)) for _ in range(REQUESTS)]
        yield Figure(f"{at}: {name}, 95th percentile", _percentile_95(times) * 1000, "ms", at_most=target)


def _fetch(researcher: Researcher, address: str) -> None:
    researcher.client.get(address).raise_for_status()


def _percentile_95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]
