"""A researcher's client, and uploads of a realistic size and mix."""

import json
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random
from statistics import median
from typing import IO

import httpx2

from scoring.core.values import Record
from tests.speed.figures import seconds

PUZZLES = ("voi", "cube1", "cube2", "lamp")
SIMVERSE = (*PUZZLES, "cutrope")
REASONING = "First I place the pieces in my head, then check each against the rules. " * 28  # 2 kB
POLL_SECONDS = 0.05
TRIES = 3


def replies(reference: Path, tasks: Iterable[str], repeats: int = 1) -> bytes:
    """For every level, 2 kB of reasoning and one of its conformance answers: right, wrong or malformed."""
    lines, random = [], Random(0)
    for task in tasks:
        level_ids = {
            record["__sample_id__"] for record in read_lines(reference / f"data/simverse/{task}/test.jsonl")
        }
        answers = defaultdict(list)
        for vector in read_lines(reference / f"conformance/{task}.jsonl"):
            if vector["id"] in level_ids and "answer" in vector:
                answers[vector["id"]].append(vector["answer"])
        for level_id in sorted(level_ids) * repeats:
            reply = f"{REASONING}\nFINAL_JSON: {json.dumps(random.choice(answers[level_id]))}"
            lines.append(json.dumps({"task": task, "id": level_id, "reply": reply}))
    return "\n".join(lines).encode()


def read_lines(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


class Researcher:
    def __init__(self, site_url: str, token: str) -> None:
        headers = {"Authorization": f"Bearer {token}"}
        self.client = httpx2.Client(base_url=site_url, headers=headers, timeout=300, trust_env=False)

    def send(self, content: bytes | IO[bytes]) -> str:
        fields = {"edition": "simverse", "model": "Benchmark upload", "visibility": "public"}
        reply = self.client.post(
            "/api/v1/submissions/", data=fields, files={"file": ("replies.jsonl", content)}
        )
        return str(reply.raise_for_status().json()["id"])

    def wait(self, submission: str, pause: float = POLL_SECONDS) -> Record:
        while (found := self.get(f"/api/v1/submissions/{submission}/"))["state"] != "done":
            if found["state"] == "failed":
                raise RuntimeError(found["failure"])
            time.sleep(pause)
        return found

    def publish(self, content: bytes) -> None:
        """From the request until the entry has been read from each of its boards."""
        submission = self.send(content)
        for task in self.wait(submission)["tasks"]:
            entries = self.get(f"/api/v1/editions/simverse/leaderboards/{task}/")["entries"]
            if submission not in {entry["submission"] for entry in entries}:
                raise RuntimeError(f"The upload is not on the {task} board.")

    def publishing_seconds(self, content: bytes) -> float:
        return median(seconds(lambda: self.publish(content)) for _ in range(TRIES))

    def get(self, address: str) -> Record:
        found: Record = self.client.get(address).raise_for_status().json()
        return found
