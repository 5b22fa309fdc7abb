"""A real site, on either broker, with a handle on each of its processes."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psycopg
import redis

from benchmark_site.launcher.children import stop_children
from benchmark_site.launcher.cluster import Cluster
from benchmark_site.launcher.processes import PidFile

PATIENCE_SECONDS = 240
POLL_SECONDS = 0.2  # Asking costs the site more than the work that is waited for.
WORKERS = 2
POISON = Path(__file__).parent / "poison"
ARENA = [sys.executable, "-m", "benchmark_site"]
PREFORK_WORKER = [
    *(sys.executable, "-m", "celery", "--app=benchmark_site", "--skip-checks", "--quiet", "worker"),
    *(f"--concurrency={WORKERS}", "--without-mingle", "--without-gossip", "--without-heartbeat"),
]


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}.")
        time.sleep(POLL_SECONDS)


class Rig:
    """`arena up` as it comes: solo workers, and the broker inside PostgreSQL. It restarts what dies."""

    launched_workers = WORKERS

    def __init__(self, data_dir: Path, variables: Mapping[str, str]) -> None:
        self.data_dir = data_dir
        self.port = _free_port()
        self._scratch = Path(tempfile.mkdtemp(prefix="rig-", dir=data_dir.parent))
        self._log = self._scratch / "log"
        self._started: list[subprocess.Popen[bytes]] = []
        ours = ("ARENA_", "CELERY_", "DJANGO_", "DATABASE_URL")
        self._env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        path = os.pathsep.join(filter(None, [str(POISON), os.environ.get("PYTHONPATH")]))
        self._env |= {"ARENA_DATA_DIR": str(data_dir), "PYTHONPATH": path, **variables}

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.callback(self._stop)
            self._start()
            yield

    @property
    def output(self) -> str:
        return self._log.read_text(errors="replace")

    def arena(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*ARENA, *arguments], env=self._env, capture_output=True, text=True, check=False
        )

    def connect(self) -> psycopg.Connection:
        return psycopg.connect(psycopg.conninfo.make_conninfo("", **Cluster(self.data_dir).connection))

    def sql(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        with self.connect() as session:
            cursor = session.execute(statement, values)
            return [] if cursor.description is None else cursor.fetchall()

    def kill(self, name: str) -> None:
        """Kill one of the launcher's children, with all that it has forked."""
        PidFile(self.data_dir / "run" / f"{name}.pid").send(signal.SIGKILL)

    def kill_database(self) -> None:
        PidFile(self.data_dir / "postgres/server.pid").send(signal.SIGKILL)

    def signal_launcher(self, number: signal.Signals) -> None:
        self._pid_file("launcher").send(number)

    def signal_workers(self, number: signal.Signals) -> None:
        for path in (self.data_dir / "run").glob("worker-*.pid"):
            PidFile(path).send(number)

    def kill_workers(self) -> None:
        self.signal_workers(signal.SIGKILL)

    def kill_broker(self) -> None:
        self.kill_database()

    def restart_broker(self) -> None:
        """The launcher does it."""

    def drop_messages(self) -> int:
        return len(self.sql("DELETE FROM pgmq.q_celery RETURNING 1"))

    def double_messages(self) -> int:
        copy = "INSERT INTO pgmq.q_celery (vt, message) SELECT now(), message FROM pgmq.q_celery RETURNING 1"
        return len(self.sql(copy))

    def _start(self) -> None:
        options = [f"--port={self.port}", f"--workers={self.launched_workers}"]
        launcher = self._spawn("launcher", [*ARENA, "up", *options])
        wait_for("the site to start", lambda: "Arena is ready" in self.output or launcher.poll() is not None)
        if launcher.poll() is not None:
            raise RuntimeError(self.output)

    def _spawn(self, name: str, command: list[str]) -> subprocess.Popen[bytes]:
        with self._log.open("a") as log:
            process = self._pid_file(name).start(command, env=self._env, stdout=log, stderr=log)
        self._started.append(process)
        return process

    def _pid_file(self, name: str) -> PidFile:
        return PidFile(self._scratch / f"{name}.pid")

    def _stop(self) -> None:
        stop_children(self._scratch)
        stop_children(self.data_dir / "run")
        for process in self._started:
            process.wait()


class RedisRig(Rig):
    """As in docker/compose.yaml: Redis and a prefork worker. The rig restarts them, as Docker would."""

    launched_workers = 0

    def __init__(self, data_dir: Path, variables: Mapping[str, str]) -> None:
        self._redis_port = _free_port()
        self._redis = redis.Redis("127.0.0.1", self._redis_port)
        url = f"redis://127.0.0.1:{self._redis_port}"
        super().__init__(data_dir, {"CELERY_BROKER_URL": url, **variables})

    def signal_workers(self, number: signal.Signals) -> None:
        self._pid_file("worker").send(number)

    def kill_workers(self) -> None:
        super().kill_workers()
        self._spawn("worker", PREFORK_WORKER)

    def kill_broker(self) -> None:
        self._pid_file("redis").wait_or_kill(0)

    def restart_broker(self) -> None:
        options = ["--bind", "127.0.0.1", "--port", str(self._redis_port), "--loglevel", "warning"]
        self._spawn("redis", ["redis-server", "--save", "", "--dir", str(self._scratch), *options])

    def drop_messages(self) -> int:
        return len(self._redis.rpop("celery", self._redis.llen("celery") or 1) or [])

    def double_messages(self) -> int:
        messages = self._redis.lrange("celery", 0, -1)
        for message in messages:
            self._redis.lpush("celery", message)
        return len(messages)

    def _start(self) -> None:
        self.restart_broker()
        super()._start()
        self._spawn("worker", PREFORK_WORKER)

    def _stop(self) -> None:
        self._pid_file("worker").wait_or_kill(0)  # It would wait for the database, which stops with the rest.
        super()._stop()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
