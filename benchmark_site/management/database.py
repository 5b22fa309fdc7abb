"""Makes the database available to a command, and brings its schema up to date."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.cluster import Cluster
from benchmark_site.launcher.console import say
from benchmark_site.settings.environment import pgmq_options

SCHEMA_LOCK = int.from_bytes(b"arena")  # Any number that other users of the database will not pick.


@contextmanager
def database_running() -> Iterator[None]:
    """Keep the private cluster up, unless DATABASE_URL names a server."""
    with ExitStack() as stack:
        if not os.environ.get("DATABASE_URL"):
            cluster = Cluster(settings.DATA_DIR)
            stack.enter_context(cluster.in_use())
            # The settings were read before the cluster had chosen its socket.
            connection.settings_dict["HOST"] = cluster.connection["host"]
            if _uses_pgmq():
                settings.CELERY_BROKER_TRANSPORT_OPTIONS.update(pgmq_options(settings.DATA_DIR))
        stack.callback(connection.close_pool)  # type: ignore[attr-defined]
        stack.callback(connection.close)
        yield


def bring_up_to_date() -> None:
    """Migrate, and install the broker. Commands that start together take turns, even on several machines."""
    from tasks_app.submissions.figures import restore_figures  # only once Django is set up

    with connect() as guard:
        guard.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        guard.commit()  # An open transaction would block a concurrent index for ever.
        if pending_migrations():
            say("Migrating the database")
            call_command("migrate", interactive=False, verbosity=0)
        restore_figures()
        if _uses_pgmq() and not guard.execute("SELECT FROM pg_namespace WHERE nspname = 'pgmq'").rowcount:
            import pgmq

            pgmq.install_pgmq_from_sql(conn=guard)


def pending_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _uses_pgmq() -> bool:
    return bool(settings.CELERY_BROKER_URL.startswith("pgmq:"))


def connection_options() -> dict[str, str]:
    """libpq's parameters for the database that Django uses."""
    database = connection.settings_dict
    named = {key.lower(): database[key] for key in ("HOST", "PORT", "USER", "PASSWORD")}
    options = {"connect_timeout": 10, "dbname": database["NAME"]} | named | database["OPTIONS"]
    return {name: str(value) for name, value in options.items() if value and name != "pool"}


def connect() -> psycopg.Connection:
    """Outside the pool, which would keep trying for a while and then report only that it had timed out."""
    try:
        return psycopg.connect(psycopg.conninfo.make_conninfo("", **connection_options()))
    except psycopg.OperationalError as error:
        raise LaunchError(f"Cannot reach the database: {str(error).splitlines()[0]}") from error
