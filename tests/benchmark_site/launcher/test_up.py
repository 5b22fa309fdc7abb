"""`arena up` with real processes. The tests share one data folder, because a first start is the slow one."""

import signal
import socket
import subprocess
import urllib.request

import pytest

from benchmark_site.launcher.cluster import Cluster
from tests.support.database import temporary_data_dir
from tests.support.hubs import MockGitHub, MockHub
from tests.support.processes import eventually, needs_proc, processes_of
from tests.support.site import READY, RunningSite

pytestmark = needs_proc

LATE_COUNT = "print(flush=True); input(); print(Edition.objects.count())"


@pytest.fixture(scope="module")
def folder():
    with temporary_data_dir() as folder:
        yield folder


@pytest.fixture
def stopped(folder):
    """A site that is not running, and must leave nothing running."""
    site = RunningSite(folder, "--workers", 1)
    yield site
    if site.process:
        site.__exit__()
    eventually(lambda: not processes_of(folder))


@pytest.mark.parametrize("moment", ["Creating the database", "Migrating", "Starting the workers"])
def test_ctrl_c_during_start_up_leaves_nothing(stopped, moment):
    folder = stopped.data_dir
    stopped.launch()
    stopped.wait_for(moment)
    assert stopped.status() == 503
    assert stopped.stop(signal.SIGINT) == 0
    assert "Traceback" not in stopped.output
    assert READY not in stopped.output
    assert stopped.status() is None
    assert not Cluster(folder).is_running()


def test_start_after_sigkill_clears_up_and_a_command_outlives_the_site(stopped):
    folder = stopped.data_dir
    with stopped as site:
        command = site.spawn("shell", "-v0", "-c", LATE_COUNT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        leftovers = processes_of(folder / "run")
        site.stop(signal.SIGKILL)
        assert site.status() == 200

        site.launch()
        site.wait_for(READY)
        assert not leftovers & processes_of(folder)
        assert "Migrating" not in site.output
        assert "static files" not in site.output
        command.stdout.readline()
        assert site.stop(signal.SIGINT) == 0
    assert command.communicate("\n")[0].strip() == "1"


def test_failed_ingest_stops_the_start(stopped, tmp_path):
    result = stopped.arena("up", "--port", 0, "--workers", 0, "--ingest", tmp_path, check=False)
    assert result.returncode == 2
    assert f"`arena ingest {tmp_path}` failed" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_site_is_served_when_every_download_fails(folder):
    with MockHub({}), MockGitHub({}), RunningSite(folder, "--workers", 0, "--fetch") as site:
        with urllib.request.urlopen(site.url) as reply:
            home = reply.read().decode()
        assert site.output.count("Warning: ") == 6  # two benchmarks, and four platforms' scenes
        assert "Traceback" not in site.output
    assert "SimVerse could not be fetched. Hugging Face does not have" in home
    assert "SpatialWorld could not be fetched. GitHub does not have" in home


def test_busy_port_is_reported_before_anything_starts(data_dir):
    site = RunningSite(data_dir)
    with socket.create_server(("127.0.0.1", site.port)):
        result = site.arena("up", "--port", site.port, check=False)
    assert result.returncode == 2
    assert result.stderr.startswith(f"Port {site.port} is already in use")
    assert not (data_dir / "postgres").exists()


def test_second_launcher_on_one_folder_is_refused(site):
    result = site.arena("up", "--port", 0, check=False)
    assert result.returncode == 2
    assert f"already running on {site.data_dir} (process {site.process.pid})" in result.stderr
    assert site.status() == 200


def test_site_on_loopback_refuses_other_host_names(site):
    assert site.status("/", {"Host": "localhost"}) == 200
    assert site.status("/", {"Host": "arena.example"}) == 400
