import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.cluster import Cluster
from tests.support.database import temporary_data_dir
from tests.support.processes import eventually, server_pid

USE_AND_DIE = """
import os, pathlib, sys
from benchmark_site.launcher.cluster import Cluster
with Cluster(pathlib.Path(sys.argv[1])).in_use():
    os._exit(0)
"""


@pytest.fixture(scope="module")
def folder():
    with temporary_data_dir() as parent:
        folder = parent / ("a long name with spaces " * 6)
        with Cluster(folder, durable=False).in_use():
            pass
        yield folder
        Cluster(folder).destroy()


def query(cluster, sql="SELECT 1"):
    with psycopg.connect(**cluster.connection) as connection:
        return connection.execute(sql).fetchone()[0]


def test_only_its_own_account_can_connect(folder):
    cluster = Cluster(folder)
    with cluster.in_use():
        socket_dir = Path(cluster.connection["host"])
        assert stat.S_IMODE(socket_dir.stat().st_mode) == 0o700
        assert query(cluster, "SHOW listen_addresses") == ""
    assert not socket_dir.exists()


def test_last_user_stops_it_even_if_another_started_it(folder):
    cluster = Cluster(folder)
    first = cluster.in_use()
    first.__enter__()
    with Cluster(folder).in_use():
        first.__exit__(None, None, None)
        assert query(cluster) == 1
    assert not cluster.is_running()


def test_server_of_a_killed_user_is_adopted(folder):
    subprocess.run([sys.executable, "-c", USE_AND_DIE, folder], check=True)
    orphan, cluster = server_pid(folder), Cluster(folder)
    with cluster.in_use():
        assert server_pid(folder) == orphan
    assert not cluster.is_running()


def test_killed_server_comes_back_on_the_same_socket(folder):
    cluster = Cluster(folder)
    with cluster.in_use():
        before = cluster.connection
        os.kill(server_pid(folder), signal.SIGKILL)
        eventually(lambda: not cluster.is_running())
        cluster.ensure_running()
        assert (cluster.connection, query(cluster)) == (before, 1)


def test_server_whose_socket_was_cleaned_away_is_replaced(folder):
    cluster = Cluster(folder)
    with cluster.in_use():
        shutil.rmtree(cluster.connection["host"])
        cluster.ensure_running()
        assert query(cluster) == 1


def test_process_that_took_over_the_servers_id_is_left_alone(folder):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE, process_group=0) as other:
        (folder / "postgres/server.pid").write_text(str(other.pid))
        with Cluster(folder).in_use():
            pass
        other.communicate(b"\n")
    assert other.returncode == 0


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [("PG_VERSION", "9\n", "made by PostgreSQL 9"), ("postgresql.conf", "nonsense = 1\n", "nonsense")],
)
def test_server_that_cannot_start_is_explained(folder, file, content, message):
    path = folder / "postgres/data" / file
    original = path.read_text()
    path.write_text(content)
    try:
        with pytest.raises(LaunchError, match=message), Cluster(folder).in_use():
            pass
    finally:
        path.write_text(original)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root runs the server as another account")
def test_root_keeps_the_files_elsewhere_if_the_folder_is_private(data_dir, capsys):
    data_dir.mkdir(0o700)
    cluster = Cluster(data_dir, durable=False)
    with cluster.in_use():
        files = Path(query(cluster, "SHOW data_directory"))
    assert not files.is_relative_to(data_dir)
    assert str(files.parent) in capsys.readouterr().err
    assert stat.S_IMODE(data_dir.stat().st_mode) == 0o700
    cluster.destroy()
    assert not files.exists()
