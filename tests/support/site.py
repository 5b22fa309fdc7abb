"""The real thing: `arena up` in a process of its own, with its database, broker, workers and web server."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

from benchmark_site.launcher.children import stop_children
from benchmark_site.launcher.locks import locked
from benchmark_site.launcher.processes import wait_until
from tests.support.database import temporary_data_dir

PATIENCE_SECONDS = 300
READY = "Spatial Arena is ready"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class RunningSite:
    """`with RunningSite(data_dir, "--ingest", path) as site:` gives a site that is ready at `site.url`.

    Take `data_dir` from the fixture of that name, which also removes a cluster that root keeps elsewhere.
    `env` adds to the environment; other keywords go to `subprocess`.
    """

    def __init__(self, data_dir, *args, env=None, python=sys.executable, **process_options):
        self.data_dir = Path(data_dir)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._args = args
        self._arena = [python, "-m", "benchmark_site"]
        environment = {name: value for name, value in os.environ.items() if not _is_for_tests(name)}
        environment |= {"ARENA_DATA_DIR": str(data_dir), **(env or {})}
        self._options = {"env": environment, "text": True, **process_options}
        self._log = None

    def __enter__(self):
        self.launch()
        try:
            self.wait_for(READY)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        print(self.output)  # pytest shows it if the test failed.
        if (self.data_dir / "run").is_dir():
            stop_children(self.data_dir / "run")

    @property
    def output(self):
        """Everything that the latest `arena up` and its children have printed."""
        return Path(self._log.name).read_text(errors="replace")

    def launch(self):
        """Start `arena up` without waiting for it."""
        self._log = tempfile.NamedTemporaryFile("a", prefix="arena-up-")  # noqa: SIM115 (lives as long as we do)
        self.process = self.spawn(
            "up", "--port", self.port, *self._args, stdout=self._log, stderr=subprocess.STDOUT
        )

    def wait_for(self, text):
        wait_until(lambda: text in self.output or self.process.poll() is not None, PATIENCE_SECONDS)
        assert text in self.output, self.output

    def stop(self, number=signal.SIGTERM):
        """Signal the launcher and return its exit code."""
        self.process.send_signal(number)
        return self.process.wait(PATIENCE_SECONDS)

    def arena(self, *args, check=True):
        """Run a command on this data folder, whether or not the site is up, to its end."""
        result = subprocess.run(
            [*self._arena, *map(str, args)], capture_output=True, timeout=PATIENCE_SECONDS, **self._options
        )
        assert not (check and result.returncode), result.stdout + result.stderr
        return result

    def spawn(self, *args, **streams):
        """Start a command without waiting for it."""
        return subprocess.Popen([*self._arena, *map(str, args)], **self._options, **streams)

    def status(self, path="/healthz", headers=None):
        """The HTTP status of a page, or None if nothing listens."""
        request = urllib.request.Request(self.url + path, headers=headers or {})
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=60
            ) as reply:
                return reply.status
        except urllib.error.HTTPError as error:
            return error.code
        except (urllib.error.URLError, ConnectionError):
            return None


def _is_for_tests(name):
    return name.startswith(("DJANGO_", "CELERY_"))


@pytest.fixture(scope="session")
def prepared_data_dir(tmp_path_factory, worker_id):
    """As `temporary_data_dir`, but with the practice edition loaded. That is done once for all workers."""
    base = tmp_path_factory.getbasetemp()
    original = (base if worker_id == "master" else base.parent) / "prepared"
    with locked(original.with_suffix(".lock")):
        if not original.exists():
            with temporary_data_dir() as folder:
                RunningSite(folder).arena("practice")
                _copy(folder, original)

    @contextmanager
    def copy():
        with temporary_data_dir() as folder:
            _copy(original, folder)
            yield folder

    return copy


def _copy(folder, to):
    subprocess.run(["cp", "-RLp", folder, to], check=True)  # with its owners, which `shutil` would lose


@pytest.fixture(scope="session")
def site(prepared_data_dir):
    """One running site for the whole session. It holds the practice edition and whatever tests add."""
    with prepared_data_dir() as folder, RunningSite(folder, "--workers", 2) as running:
        yield running
