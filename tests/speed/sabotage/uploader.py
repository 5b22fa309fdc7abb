"""A researcher who uploads to a rig's site and waits, outages or not."""

import json
from contextlib import suppress
from typing import Any

import httpx2

from tests.speed.sabotage.rig import PATIENCE_SECONDS, Rig, wait_for

TASKS = ("voi", "cube1", "cube2", "lamp")


class Uploader:
    def __init__(self, rig: Rig) -> None:
        token = rig.arena("token", f"uploader-{rig.port}").stdout.split()[-1]
        self.http = httpx2.Client(
            base_url=f"http://127.0.0.1:{rig.port}",
            headers={"Authorization": f"Bearer {token}", "Connection": "close"},
            timeout=PATIENCE_SECONDS,
            trust_env=False,
        )
        self.rows = [
            {"task": task, "id": level["id"], "reply": "No idea."}
            for task in TASKS
            for level in self._get(f"editions/practice/tasks/{task}/levels/")["results"][:3]
        ]

    def upload(self, model: str, rows: int | None = None) -> str:
        """Each task in the rows makes a job."""
        lines = "".join(json.dumps(row) + "\n" for row in self.rows[:rows])
        reply = self.http.post(
            "/api/v1/submissions/",
            data={"edition": "practice", "model": model, "visibility": "public"},
            files={"file": ("run.jsonl", lines.encode())},
        )
        return str(reply.raise_for_status().json()["id"])

    def outcome(self, submission: str) -> Any:
        """The submission, once it is done or has failed."""

        def has_ended() -> bool:
            with suppress(httpx2.HTTPError):
                return self._get(f"submissions/{submission}/")["state"] in {"done", "failed"}
            return False

        wait_for("a submission to end", has_ended)
        return self._get(f"submissions/{submission}/")

    def _get(self, route: str) -> Any:
        return self.http.get(f"/api/v1/{route}").raise_for_status().json()
