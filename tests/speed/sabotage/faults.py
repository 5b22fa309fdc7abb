"""Faults that strike in mid-run. Each uploads, does its harm, and gives the accepted submissions."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tests.speed.sabotage.rig import WORKERS, Rig, wait_for
from tests.speed.sabotage.uploader import Uploader

LONG_OUTAGE_SECONDS = 70

Fault = Callable[[Rig, Uploader], list[str]]


@contextmanager
def mid_run(rig: Rig, uploader: Uploader) -> Iterator[list[str]]:
    """Every worker has judged a job and is held up in writing it, and more jobs are waiting."""
    with closing(rig.connect()) as blocker:
        blocker.execute("LOCK TABLE submissions_result IN SHARE MODE")
        submissions = [uploader.upload("Sound") for _ in range(2)]
        held_up = "SELECT FROM pg_locks WHERE relation = 'submissions_result'::regclass AND NOT granted"
        running = "SELECT FROM submissions_job WHERE state = 'running'"
        wait_for("the workers to be busy", lambda: rig.sql(held_up) and len(rig.sql(running)) >= WORKERS)
        yield submissions


def workers_killed(rig: Rig, uploader: Uploader) -> list[str]:
    with mid_run(rig, uploader) as submissions:
        rig.kill_workers()
    return submissions


def web_server_killed(rig: Rig, uploader: Uploader) -> list[str]:
    with mid_run(rig, uploader) as submissions:
        rig.kill("web")
    return submissions


def database_killed(rig: Rig, uploader: Uploader) -> list[str]:
    with mid_run(rig, uploader) as submissions:
        rig.kill_database()
    return submissions


def database_down_for_long(rig: Rig, uploader: Uploader) -> list[str]:
    """Long enough for leases to lapse and for every client to give up."""
    with mid_run(rig, uploader) as submissions:
        rig.signal_launcher(signal.SIGSTOP)
        try:
            rig.kill_database()
            time.sleep(LONG_OUTAGE_SECONDS)
        finally:
            rig.signal_launcher(signal.SIGCONT)
    return submissions


def workers_and_sweeper_killed(rig: Rig, uploader: Uploader) -> list[str]:
    """As when their machine loses power."""
    with mid_run(rig, uploader) as submissions:
        rig.kill("sweeper")
        rig.kill_workers()
    return submissions


def broker_killed(rig: Rig, uploader: Uploader) -> list[str]:
    with mid_run(rig, uploader) as submissions:
        rig.kill_broker()
    rig.restart_broker()
    return submissions


def messages_dropped(rig: Rig, uploader: Uploader) -> list[str]:
    with mid_run(rig, uploader) as submissions:
        wait_for("a message to drop", rig.drop_messages)
    return submissions


def messages_doubled(rig: Rig, uploader: Uploader) -> list[str]:
    with mid_run(rig, uploader) as submissions:
        wait_for("a message to double", rig.double_messages)
    return submissions


def job_kills_its_process(rig: Rig, uploader: Uploader) -> list[str]:
    """The first submission can never be scored."""
    return [uploader.upload("Poison", rows=1), uploader.upload("Sound")]
