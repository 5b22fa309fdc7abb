"""The database as a gzipped SQL script, by the PostgreSQL programs that match the server."""

import gzip
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from psycopg.conninfo import make_conninfo

from tasks_app.operations import OperatorError
from tasks_app.operations.database import connection_options
from tasks_app.operations.models import Heartbeat


def dump(target: Path, snapshot: str) -> None:
    """Messages and heartbeats are left out: they belong to the processes of the moment."""
    with _running(
        "pg_dump",
        *("--no-owner", "--no-privileges", "--compress=1", f"--snapshot={snapshot}", f"--file={target}"),
        *("--exclude-schema=pgmq", f"--exclude-table-data={Heartbeat._meta.db_table}"),
    ):
        pass


def load(source: Path) -> None:
    """Replace every table, in one transaction that commits only once the whole dump has been read."""
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    with gzip.open(source) as sql, _running("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1") as script:
        script.write(f"BEGIN; DROP TABLE {tables} CASCADE;\n".encode())
        shutil.copyfileobj(sql, script)
        script.write(b"\nCOMMIT;\n")


@contextmanager
def _running(program: str, *arguments: str) -> Iterator[IO[bytes]]:
    """Gives the program's standard input, and then waits for it to end."""
    options = connection_options()
    # Anyone on the machine can read a program's arguments.
    password = {"PGPASSWORD": options.pop("password")} if "password" in options else {}
    version = connection.pg_version // 10_000  # type: ignore[attr-defined]
    # An older pg_dump refuses, and a newer one's SQL is too new for the server.
    if not (path := settings.FIND_POSTGRESQL_PROGRAM(program, version)):
        raise OperatorError(f"The server is PostgreSQL {version}: install that version's {program}.")
    command = [str(path), "--no-password", f"--dbname={make_conninfo('', **options)}", *arguments]
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env=os.environ | password,
        )
        with suppress(BrokenPipeError), process:  # If it has stopped reading, its own error says why.
            assert process.stdin
            yield process.stdin
        if process.returncode:
            errors.seek(0)
            raise OperatorError(f"{program} failed: {errors.read().strip()}")
