"""More workers, larger uploads, a crowd, and a thousand submissions."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import quantiles

from tests.speed import crowd, hog
from tests.speed.figures import Figure, seconds
from tests.speed.sites import simverse_site
from tests.speed.uploads import POLL_SECONDS, SIMVERSE, Researcher, replies
from tests.support.database import temporary_data_dir
from tests.support.processes import processes_of

SUBMISSIONS = 1000
CROWDS = {50: None, 100: 2000}  # how many players, and what their wait is held to
REQUESTS = 100
RARE_POLL_SECONDS = 0.25  # answering polls takes the very cores that the workers are being measured on
BOARD = "/api/v1/editions/simverse/leaderboards/lamp/"
PAGES = {
    "a board's page": "/leaderboards/simverse/lamp/",
    "a board from the API": BOARD,
    "the overview": "/leaderboards/simverse/",
    "the home page": "/",
    "a level's page": "/levels/simverse/lamp/lamp-000/",
}


def figures(reference: Path) -> Iterator[Figure]:
    usual, tenfold = (replies(reference, SIMVERSE, repeats) for repeats in (1, 10))
    with temporary_data_dir() as folder:
        with simverse_site(reference, folder, workers=1) as (_, researcher):
            _, alone = _sending_and_scoring_seconds(researcher, tenfold)
        with simverse_site(reference, folder) as (site, researcher):
            once = researcher.publishing_seconds(usual)
            sending, together = _sending_and_scoring_seconds(researcher, tenfold)
            yield Figure("Two workers against one", alone / together, "×", at_least=1.7)
            yield Figure("An upload ten times the size takes", (sending + together) / once, "×", at_most=12)
            yield Figure("Peak memory of any process by then", _peak_megabytes(folder), "MB", at_most=500)
            for players in CROWDS:
                yield from _crowded(site.url, researcher, tenfold, players)
            researcher.publish(usual)
            site.arena("shell", "-c", f"from tests.speed.fill import fill; fill({SUBMISSIONS}, 'lamp')")
            yield from _full(researcher, usual)
            slowest = max(hog.board_seconds(site.url))
            yield Figure("A board's page at one visitor's worst, slowest", slowest, "s", at_most=1)


def _sending_and_scoring_seconds(researcher: Researcher, content: bytes) -> tuple[float, float]:
    """Up to the upload's acceptance, which is the web server's work, and from there to its end."""
    start = time.perf_counter()
    submission = researcher.send(content)
    return time.perf_counter() - start, seconds(partial(researcher.wait, submission, RARE_POLL_SECONDS))


def _peak_megabytes(folder: Path) -> float:
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in processes_of(folder))
    return max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) / 1024


def _crowded(site_url: str, researcher: Researcher, large: bytes, players: int) -> Iterator[Figure]:
    with ThreadPoolExecutor(2) as pool:
        uploads = [pool.submit(_sending_and_scoring_seconds, researcher, large) for _ in range(2)]
        times, errors = crowd.play(site_url, players)
    for upload in uploads:
        upload.result()
    name = f"{players} players during two tenfold uploads"
    yield Figure(f"{name}: errors in {len(times):,} requests", errors, at_most=0)
    slow = _percentile_95(times) * 1000
    yield Figure("The same: a request, 95th percentile", slow, "ms", at_most=500, held_to=CROWDS[players])


def _full(researcher: Researcher, content: bytes) -> Iterator[Figure]:
    at = f"At {SUBMISSIONS:,} submissions"
    submission = researcher.send(content)
    researcher.wait(submission)
    start = time.perf_counter() - POLL_SECONDS  # its last verdict may be a whole poll old
    entries = researcher.get(BOARD)["entries"]
    taken = time.perf_counter() - start
    if submission not in {entry["submission"] for entry in entries}:
        raise RuntimeError("The upload is not on its board.")
    yield Figure(f"{at}: from an entry's last verdict to its board", taken, "s", at_most=1)
    for name, address in PAGES.items():
        first, *times = (seconds(partial(_fetch, researcher, address)) for _ in range(REQUESTS))
        slow, held_to = _percentile_95(times) * 1000, 100 if name == "a level's page" else None
        yield Figure(f"{at}: {name}, 95th percentile", slow, "ms", at_most=50, held_to=held_to)
        if address != BOARD:
            yield Figure("The same, the first time after a new entry", first * 1000, "ms")


def _fetch(researcher: Researcher, address: str) -> None:
    researcher.client.get(address).raise_for_status()


def _percentile_95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]
