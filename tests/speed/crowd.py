"""Many people playing at once."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx2

ROUNDS = 4
THINKING_SECONDS = (1, 4)
ANSWER = {"answer": {"directions": ["N", "E"]}}


def play(site_url: str, players: int) -> tuple[list[float], int]:
    """The seconds that each request took, and how many failed."""
    with ThreadPoolExecutor(players) as pool:
        outcomes = [
            each for player in pool.map(_player, [site_url] * players, range(players)) for each in player
        ]
    return [taken for taken, _ in outcomes], sum(not worked for _, worked in outcomes)


def _player(site_url: str, number: int) -> list[tuple[float, bool]]:
    """In each round: a practice preview, then a baseline attempt from its start to its outcome."""
    random, outcomes = Random(number), []
    # Plain HTTP on loopback: without verify=False every client would spend CPU on loading certificates.
    with httpx2.Client(base_url=site_url, timeout=60, trust_env=False, verify=False) as client:

        def request(method: str, address: str, **body: object) -> str:
            start, headers = time.perf_counter(), {"X-CSRFToken": client.cookies.get("csrftoken") or ""}
            try:
                reply = client.request(method, address, headers=headers, **body)  # type: ignore[arg-type]
            except httpx2.HTTPError:
                reply = httpx2.Response(599)
            outcomes.append((time.perf_counter() - start, reply.status_code < 400))
            return str(reply.headers.get("Location", ""))

        time.sleep(random.uniform(*THINKING_SECONDS))
        request("GET", "/baseline/simverse/cube2/")
        for _ in range(ROUNDS):
            request("POST", "/play/practice/cube2/cube2-p001/preview/", json=ANSWER)
            attempt = request("POST", "/baseline/simverse/cube2/", data={"consent": "yes"})
            request("GET", attempt)
            time.sleep(random.uniform(*THINKING_SECONDS))
            request("POST", f"{attempt}answer/", json=ANSWER)
            request("GET", attempt)
    return outcomes
