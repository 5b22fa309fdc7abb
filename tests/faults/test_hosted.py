"""A hosted run on a real site, whose worker is killed and which is then restarted."""

import json
import os
import signal
import threading
import urllib.request

from scoring.datasets.practice import practice_dataset
from scoring.registry import TASKS
from tests.spatial_arena.mock_server import HANG_UP, player, serving
from tests.support.processes import child_pid, eventually
from tests.support.site import RunningSite

HELD = (2, 5)  # The requests that are under way at the faults. The second is in the midst of an episode.


def test_a_hosted_run_survives_a_killed_worker_and_a_restart(prepared_data_dir):
    data = practice_dataset([TASKS["lamp"], TASKS["procthor"]])
    solve, release = player([level for task in data.values() for level in task.values()]), threading.Event()
    env = {"ARENA_LEASE_SECONDS": "3", "THEIR_KEY": "sk-secret"}

    def entry():
        with urllib.request.urlopen(f"{site.url}/api/v1/submissions/{pk}/") as response:
            return json.load(response)

    with serving() as model, prepared_data_dir() as data_dir:
        model.respond = lambda body: (
            release.wait() and HANG_UP if len(model.requests) in HELD else solve(body)
        )
        try:
            with RunningSite(data_dir, "--workers", 1, env=env) as site:
                flags = [
                    "--edition=practice",
                    "--task=lamp",
                    "--task=procthor",
                    "--limit=2",
                    "--concurrency=1",
                ]
                started = site.arena(
                    "evaluate", "--endpoint", model.url, "--model=m", "--key-env=THEIR_KEY", *flags
                )
                pk = started.stdout.splitlines()[-1]
                eventually(lambda: len(model.requests) == HELD[0])
                os.kill(child_pid(data_dir, "asker"), signal.SIGKILL)
                eventually(lambda: len(model.requests) == HELD[1])
            with RunningSite(data_dir, "--workers", 1, env=env) as site:
                eventually(lambda: entry()["state"] == "done")
                passed = {task: figures["passed"] for task, figures in entry()["tasks"].items()}
        finally:
            release.set()

    assert passed == {"lamp": 2, "procthor": 2}
    asked = [json.dumps(body) for body in model.requests]
    assert [number for number, body in enumerate(asked) if body in asked[:number]] == list(HELD)
    assert model.calls == {("/v1/chat/completions", "Bearer sk-secret")}
