"""Gives pytest-django a throwaway PostgreSQL cluster, when a test first asks for the database."""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from benchmark_site.launcher.cluster import Cluster
from benchmark_site.launcher.folders import PASSABLE


@contextmanager
def temporary_data_dir():
    """A new data folder. Unlike `tmp_path` it is open to PostgreSQL's account when the tests run as root."""
    with tempfile.TemporaryDirectory(prefix="arena-test-") as parent:
        Path(parent).chmod(PASSABLE)
        folder = Path(parent, "data")
        try:
            yield folder
        finally:
            Cluster(folder).destroy()


@pytest.fixture
def data_dir():
    with temporary_data_dir() as folder:
        yield folder


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    from django.db import connection

    with temporary_data_dir() as folder:
        cluster = Cluster(folder, durable=False)
        with cluster.in_use():
            connection.settings_dict["HOST"] = cluster.connection["host"]
            with patch.object(type(connection.ops), "sql_flush", _deleting):
                yield
            connection.close_pool()


def _deleting(operations, _style, tables, **_):
    """TRUNCATE makes every table's files anew, which takes longer than most tests."""
    return [f"DELETE FROM {operations.quote_name(table)}" for table in tables]


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The whole cluster is thrown away, so the test database need not be dropped first."""
    return True
