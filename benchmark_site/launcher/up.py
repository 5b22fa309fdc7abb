"""`arena up`. This process only starts and watches the others; it never loads Django."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmark_site.launcher import LaunchError, port
from benchmark_site.launcher.children import Child, stop_children
from benchmark_site.launcher.cluster import Cluster
from benchmark_site.launcher.console import say
from benchmark_site.launcher.folders import PRIVATE, data_dir, prepare_data_dir
from benchmark_site.launcher.locks import open_lock, try_lock
from benchmark_site.launcher.signals import on_stop_signal
from benchmark_site.launcher.supervisor import Service, StopRequested, Supervisor

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}  # and where a browser on this machine finds each
FAILED_STARTS_ALLOWED = 2
MEDIA_WAIT_SECONDS = 30
ARENA = ("-m", "benchmark_site")
# Prefork hangs on a polling broker once an idle child is killed, so each worker is a process of its own.
WORKER = (
    *("-W", "ignore:You're running the worker with superuser privileges"),
    *("-m", "celery", "--app=benchmark_site", "--skip-checks", "--quiet", "worker", "--pool=solo"),
    *("--without-mingle", "--without-gossip", "--without-heartbeat"),
)
WEB_SERVER = ("-m", "gunicorn", "--config=python:benchmark_site.gunicorn", "benchmark_site.local_wsgi:load()")


class CommandFailedError(Exception):
    """A step of start-up has failed, and has said why."""


@dataclass(frozen=True, slots=True)
class Plan:
    workers: int
    fetch: bool
    sources: Sequence[str]
    """What to ingest before serving."""


def up(host: str, port_number: int, plan: Plan) -> int:
    """Run the site until a signal stops it, and give the exit code."""
    launcher = Launcher(data_dir())
    try:
        with on_stop_signal(launcher.supervisor.request_stop), suppress(StopRequested):
            launcher.run(host, port_number, plan)
    except CommandFailedError as error:
        return int(error.args[0])
    return 0


class Launcher:
    def __init__(self, folder: Path) -> None:
        self.supervisor = Supervisor()
        self._folder = folder
        self._run_dir = folder / "run"

    def run(self, host: str, port_number: int, plan: Plan) -> None:
        with ExitStack() as stack:
            stack.enter_context(self._sole_launcher())
            if leftovers := stop_children(self._run_dir):
                say(f"Stopped the processes that an earlier start left behind ({leftovers})")
            listener = stack.enter_context(port.claim(host, port_number))
            web = self._web_server(listener)
            stack.enter_context(port.standing_in(listener, web.is_ready))
            self._export_settings(host)
            say(f"Starting Spatial Arena, with its data in {self._folder}")
            stack.enter_context(self._database())
            stack.callback(stop_children, self._run_dir)
            stack.callback(say, "Stopping")
            self._start(web, plan)
            print(f"Spatial Arena is ready at {_address(host, listener)} (Ctrl-C stops it)", flush=True)
            self.supervisor.supervise_until(lambda: False)

    def _start(self, web: Child, plan: Plan) -> None:
        web.hold()
        self._keep_running(web)
        self._finish(["practice"])  # Like any command, it migrates first.
        say("Starting the workers")
        workers = [self._worker(number) for number in range(1, plan.workers + 1)]
        for worker in workers:
            self._keep_running(worker)
        if plan.fetch and self._run(["fetch", "--only=levels"]).exit_code:
            say("The site starts without what could not be fetched, and its pages say what that is.")
        for source in plan.sources:
            say(f"Running `arena ingest {source}`")
            self._finish(["ingest", source])
        if plan.fetch and self._run(["fetch", "--only=media"], MEDIA_WAIT_SECONDS).is_running():
            say("Pictures and videos go on arriving while the site runs. Scoring does not need them.")
        self._wait_until_ready(workers)
        web.release()
        self._wait_until_ready([web])
        self._keep_running(Child(self._run_dir, "sweeper", [*ARENA, "sweep"]))
        if plan.workers:
            asker = [*WORKER, "--queues=hosted"]
            self._keep_running(Child(self._run_dir, "asker", asker, stdout=subprocess.DEVNULL))

    @contextmanager
    def _sole_launcher(self) -> Iterator[None]:
        prepare_data_dir(self._folder)
        self._run_dir.mkdir(PRIVATE, exist_ok=True)
        with open_lock(self._run_dir / "launcher.lock") as lock:
            if not try_lock(lock):
                raise LaunchError(
                    f"Spatial Arena is already running on {self._folder} (process {lock.read()}): "
                    "stop it, or set ARENA_DATA_DIR to another folder."
                )
            lock.truncate()
            print(os.getpid(), end="", file=lock, flush=True)
            yield

    @contextmanager
    def _database(self) -> Iterator[None]:
        if os.environ.get("DATABASE_URL"):
            yield
            return
        cluster = Cluster(self._folder)
        with cluster.in_use():
            self.supervisor.services.append(Service("PostgreSQL", cluster.is_running, cluster.ensure_running))
            yield

    def _worker(self, number: int) -> Child:
        # Logs go to standard error; standard output has only Celery's own chatter.
        return Child(self._run_dir, f"worker-{number}", WORKER, stdout=subprocess.DEVNULL)

    def _web_server(self, listener: socket.socket) -> Child:
        descriptor = listener.fileno()
        return Child(self._run_dir, "web", [*WEB_SERVER, f"--bind=fd://{descriptor}"], pass_fds=[descriptor])

    def _export_settings(self, host: str) -> None:
        os.environ["DJANGO_SETTINGS_MODULE"] = "benchmark_site.settings"
        os.environ["ARENA_DATA_DIR"] = str(self._folder)
        # Someone who opens the site to the network may reach it by any of this machine's names.
        os.environ.setdefault("ARENA_ALLOWED_HOSTS", "*" if host in EVERY_ADDRESS else _in_url(host))
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers already share the cores out.
        os.environ.setdefault("MALLOC_ARENA_MAX", "2")  # Or each web thread keeps the most that it ever used.

    def _run(self, command: Sequence[str], seconds: float = float("inf")) -> Child:
        """Start an `arena` command, and wait until it ends or the seconds have passed."""
        step, deadline = Child(self._run_dir, "step", [*ARENA, *command]), time.monotonic() + seconds
        step.start()
        self.supervisor.supervise_until(lambda: not step.is_running() or time.monotonic() > deadline)
        return step

    def _finish(self, command: Sequence[str]) -> None:
        if (step := self._run(command)).exit_code:
            say(f"Spatial Arena did not start, because `arena {' '.join(command)}` failed.")
            raise CommandFailedError(2 if step.exit_code == 2 else 1)

    def _keep_running(self, child: Child) -> None:
        child.start()
        self.supervisor.services.append(Service(child.name, child.is_running, child.start))

    def _wait_until_ready(self, children: Sequence[Child]) -> None:
        def all_ready() -> bool:
            for service in self.supervisor.services:
                if service.failures > FAILED_STARTS_ALLOWED:
                    raise LaunchError(f"Spatial Arena did not start, because {service.name} keeps stopping.")
            return all(child.is_ready() for child in children)

        self.supervisor.supervise_until(all_ready)


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _address(host: str, listener: socket.socket) -> str:
    return f"http://{EVERY_ADDRESS.get(host) or _in_url(host)}:{listener.getsockname()[1]}/"
