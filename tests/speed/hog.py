"""One anonymous visitor asks for the costliest things, many at once, while another reads a board."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count

import httpx2

from tests.speed.figures import seconds

CONNECTIONS = 40
SECONDS = 10
READING_PAUSE = 0.2
BOARD = "/leaderboards/simverse/lamp/"
CSRF_TOKEN = "a" * 32
COSTLY = [
    ("GET", "/prompts/simverse/cutrope/?provider=openai&model=m"),
    ("GET", "/api/v1/editions/simverse/tasks/cutrope/levels/rope-{:03}/question/?shown=video"),
    ("POST", "/play/simverse/cutrope/rope-{:03}/preview/"),
    ("GET", "/analysis/simverse/lamp/"),
]
ENDLESS_SCRIPT = {"answer": {"commands": "cut_rope 0 when candy_y > 100000"}}


def board_seconds(site_url: str) -> list[float]:
    """How long each of the other visitor's requests took."""
    with httpx2.Client(base_url=site_url, timeout=120, trust_env=False) as reader:
        reader.get(BOARD).raise_for_status()
        deadline, times = time.monotonic() + SECONDS, []
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            refused = pool.map(partial(_hog, site_url, deadline), range(CONNECTIONS))
            while time.monotonic() < deadline:
                time.sleep(READING_PAUSE)
                times.append(seconds(lambda: reader.get(BOARD).raise_for_status()))
    if not sum(refused):
        raise RuntimeError("The visitor never reached a limit, so this was not their worst.")
    return times


def _hog(site_url: str, deadline: float, number: int) -> int:
    """Asks again at once, whatever the site says, and keeps no session. Gives how many were refused."""
    method, address = COSTLY[number % len(COSTLY)]
    headers, refused = {"Cookie": f"csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}, 0
    body = ENDLESS_SCRIPT if method == "POST" else None
    with httpx2.Client(base_url=site_url, headers=headers, trust_env=False, verify=False) as client:
        for level in count(number):
            if (left := deadline - time.monotonic()) <= 0:
                break
            with (
                suppress(httpx2.TimeoutException),
                client.stream(method, address.format(level % 272), json=body, timeout=left) as reply,
            ):
                if reply.status_code == httpx2.codes.TOO_MANY_REQUESTS:
                    refused += 1
                else:
                    reply.raise_for_status()
                for _ in reply.iter_raw():
                    if time.monotonic() > deadline:
                        break
    return refused
