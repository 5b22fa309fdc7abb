import socket
from types import SimpleNamespace

import pytest

from benchmark_site import cli
from scoring import TASKS
from scoring.datasets.subsets import fixed_order, ranked_facets
from spatial_arena import connection, submit
from tests.spatial_arena.mock_server import serving
from tests.support.factories import dataset, records, run_jobs, write_lines


@pytest.fixture
def arena(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0.001)

    def arena(*arguments):
        try:
            status = cli.main(list(map(str, arguments)))
        except SystemExit as ending:
            status = ending.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return arena


@pytest.fixture
def model():
    with serving() as server:
        yield server


@pytest.fixture
def closed_port():
    """The address of a port that we hold and do not listen on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def lamps(tmp_path):
    """The levels, in their fixed order, of a dataset that is written to the folder `data`."""
    write_lines(tmp_path / "data/lamp/test.jsonl", records("lamp"))
    levels = dataset(lamp=records("lamp"))["lamp"]
    return [levels[level_id] for level_id in fixed_order(TASKS["lamp"], ranked_facets(levels))]


@pytest.fixture
def running(live_server, practice, user, monkeypatch):
    """A site that the commands find through the environment. Its jobs run while `submit` waits."""
    from tasks_app.accounts.models import ApiToken

    monkeypatch.setenv("ARENA_URL", live_server.url)
    monkeypatch.setenv("ARENA_TOKEN", ApiToken.objects.issue(user, "tests"))
    monkeypatch.setattr(submit, "time", SimpleNamespace(sleep=lambda seconds: run_jobs()))
    return live_server
