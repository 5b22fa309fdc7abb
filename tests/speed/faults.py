"""How soon uploads are scored after a fault, with the default leases: `python -m tests.speed.faults`."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmark_site.launcher.cluster import Cluster
from benchmark_site.launcher.folders import PASSABLE
from tests.speed.sabotage import faults
from tests.speed.sabotage.rig import RedisRig, Rig
from tests.speed.sabotage.uploader import Uploader

TARGET_SECONDS = 60
RIGS = {"local broker": Rig, "Redis": RedisRig}
FAULTS: list[faults.Fault] = [
    faults.messages_doubled,
    faults.messages_dropped,
    faults.web_server_killed,
    faults.workers_killed,
    faults.workers_and_sweeper_killed,
    faults.broker_killed,
    faults.database_killed,
    faults.database_down_for_long,
    faults.job_kills_its_process,
]


def recovery_seconds() -> Iterator[tuple[str, str, float]]:
    """The broker, the fault, and the time from its end until the last upload's, restarts included."""
    with tempfile.TemporaryDirectory(prefix="arena-bench-") as parent:
        Path(parent).chmod(PASSABLE)
        data_dir = Path(parent, "data")
        try:
            for broker, make_rig in RIGS.items():
                with (rig := make_rig(data_dir, {})).running():
                    uploader = Uploader(rig)
                    for fault in FAULTS:
                        yield broker, fault.__name__.replace("_", " "), _time(fault, rig, uploader)
        finally:
            Cluster(data_dir).destroy()


def _time(fault: faults.Fault, rig: Rig, uploader: Uploader) -> float:
    submissions = fault(rig, uploader)
    struck = time.monotonic()
    for outcome in map(uploader.outcome, submissions):
        if (outcome["state"] == "failed") != (outcome["model"] == "Poison"):
            raise RuntimeError(f"After {fault.__name__} a submission ended as {outcome}.")
    return time.monotonic() - struck


if __name__ == "__main__":
    for broker, fault, seconds in recovery_seconds():
        print(f"{broker:<13} {fault:<27} {seconds:5.1f} s (target: {TARGET_SECONDS} s)", flush=True)
