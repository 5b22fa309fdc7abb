"""The database as commands see it: a connection of their own, and the state of the schema."""

import psycopg
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tasks_app.operations import OperatorError


def pending_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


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
        raise OperatorError(f"Cannot reach the database: {str(error).splitlines()[0]}") from error
