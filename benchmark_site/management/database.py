"""Makes the database available to a command, and brings its schema up to date."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from benchmark_site.launcher.cluster import Cluster
from benchmark_site.launcher.console import say
from benchmark_site.settings.environment import pgmq_options
from tasks_app.operations.database import connect, pending_migrations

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


def _uses_pgmq() -> bool:
    return bool(settings.CELERY_BROKER_URL.startswith("pgmq:"))
