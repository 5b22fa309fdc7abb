import subprocess
import sys
from importlib.metadata import version

import pytest

from benchmark_site.launcher.cluster import Cluster
from tests.support.site import RunningSite, free_port


@pytest.fixture
def arena(data_dir):
    return RunningSite(data_dir).arena


def test_help_and_version_touch_nothing(arena, data_dir):
    assert "score DATA FILE" in arena().stdout
    assert "--workers" in arena("up", "--help").stdout
    assert version("spatial-arena") in arena("--version").stdout
    assert not data_dir.exists()


def test_score_needs_no_django_or_data_folder(data_dir):
    result = RunningSite(data_dir, env={"PYTHONPROFILEIMPORTTIME": "1"}).arena("score", "--help")
    assert "scoring" in result.stderr
    assert "django" not in result.stderr
    assert not data_dir.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["up", "--port", "70000"], "from 0 to 65535"),
        (["up", "--host", ""], "The host is empty"),
        (["up", "--workers", "many"], "'many' is not a whole number"),
        (["up", "--ingest", "no/such/folder"], "cannot read no/such/folder"),
        (["injest"], "Did you mean `arena ingest`?"),
        (["token"], "required"),
    ],
)
def test_mistake_is_explained_before_a_database_is_made(arena, data_dir, arguments, message):
    assert_refused(arena(*arguments, check=False), message)
    assert not (data_dir / "postgres").exists()


@pytest.mark.parametrize("command", [["up"], ["token", "ada"]])
def test_unusable_data_folder_gets_one_sentence(tmp_path, command):
    (tmp_path / "file").touch()
    result = RunningSite(tmp_path / "file" / "data").arena(*command, check=False)
    assert_refused(result, "Cannot write to the data folder")
    assert len(result.stderr.splitlines()) == 1


def test_unreachable_database_is_explained(data_dir):
    site = RunningSite(data_dir, env={"DATABASE_URL": f"postgres://ada:hush@127.0.0.1:{free_port()}/arena"})
    result = site.arena("token", "ada", check=False)
    assert_refused(result, "Cannot reach the database")
    assert "hush" not in result.stderr


def test_bad_setting_stops_the_start(data_dir):
    result = RunningSite(data_dir, env={"DATABASE_URL": "nonsense"}).arena("up", "--port", 0, check=False)
    assert_refused(result, "DATABASE_URL must look like")


def test_checking_migrations_starts_no_server(arena, data_dir):
    assert arena("makemigrations", "--check", "--dry-run").stderr == ""
    assert not (data_dir / "postgres").exists()


def test_commands_may_start_together_on_a_new_folder(data_dir):
    site = RunningSite(data_dir)
    commands = [site.spawn("token", name, stdout=subprocess.PIPE) for name in ("ada", "grace")]
    tokens = {command.communicate()[0].splitlines()[-1] for command in commands}
    assert [command.returncode for command in commands] == [0, 0]
    assert len(tokens) == 2
    assert not Cluster(data_dir).is_running()


def test_database_url_replaces_the_private_cluster(site, data_dir):
    socket_dir = Cluster(site.data_dir).connection["host"]
    guest = RunningSite(data_dir, env={"DATABASE_URL": f"postgres://arena@/arena?host={socket_dir}"})
    guest.arena("token", "visitor")
    assert "visitor" in site.arena("dumpdata", "accounts").stdout
    assert not (data_dir / "postgres").exists()


def test_manage_py_is_the_same_command(pytestconfig):
    output = subprocess.check_output([sys.executable, pytestconfig.rootpath / "manage.py", "help"], text=True)
    assert {"ingest", "migrate", "token"} <= set(output.split())


def assert_refused(result, message):
    assert result.returncode == 2
    assert message in result.stderr
    assert "Traceback" not in result.stderr
