"""Turns environment variables into settings. Nothing here starts a server or connects to one."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.cluster import Cluster

SHORTEST_KEY = 50  # as `check --deploy` asks


def flag(name: str, *, default: bool = False) -> bool:
    value = os.environ.get(name)
    return value.lower() in {"1", "true", "yes", "on"} if value else default


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def whole_number(name: str, default: int, *, least: int = 0) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or int(value) < least:
        raise LaunchError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def one_of(name: str, choices: Sequence[str], default: str) -> str:
    value = (os.environ.get(name) or default).lower()
    if value not in choices:
        raise LaunchError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def check_fit_for_production() -> None:
    key = os.environ.get("ARENA_SECRET_KEY", "")
    if len(key) < SHORTEST_KEY:
        raise LaunchError(
            f"In production ARENA_SECRET_KEY must be set, to {SHORTEST_KEY} random characters or more: "
            "`openssl rand -hex 32` makes one."
        )
    if not words("ARENA_ALLOWED_HOSTS"):
        raise LaunchError("In production ARENA_ALLOWED_HOSTS must name the site, as in arena.example.org.")
    if flag("ARENA_DEBUG"):
        raise LaunchError("In production ARENA_DEBUG must be off: it shows visitors the site's insides.")


def web_threads() -> int:
    """A slow upload holds a thread, so there are many more than the cores could keep busy."""
    return whole_number("ARENA_WEB_THREADS", 16, least=1)


def connection_parameters(data_dir: Path) -> dict[str, str]:
    """libpq's parameters for DATABASE_URL or, without one, for the private cluster."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        return Cluster(data_dir).connection
    try:
        parameters = conninfo_to_dict(url)
    except ProgrammingError:
        parameters = {}  # The error would quote the password.
    if "dbname" not in parameters:
        raise LaunchError("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/DATABASE.")
    return {name: str(value) for name, value in parameters.items()}


def database_settings(data_dir: Path) -> dict[str, Any]:
    parameters = connection_parameters(data_dir)
    # A pool doubles its pauses until it gives up, so one that persisted would be slow to see an outage end.
    pool = {"min_size": 1, "max_size": web_threads() + 2, "timeout": 10, "reconnect_timeout": 5}
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": parameters.pop("dbname"),
        "USER": parameters.pop("user", ""),
        "PASSWORD": parameters.pop("password", ""),
        "HOST": parameters.pop("host", ""),
        "PORT": parameters.pop("port", ""),
        "CONN_HEALTH_CHECKS": True,  # The pool then survives a restart of the database.
        "OPTIONS": {**parameters, "pool": pool},
    }


def broker_options(url: str, data_dir: Path) -> dict[str, Any]:
    if url.startswith("pgmq:"):
        return pgmq_options(data_dir)
    if not url.startswith("redis"):
        return {}
    return {
        # A Redis that has vanished refuses nothing, and would hold a request for minutes.
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
        # A worker whose acknowledgements fail in an outage never fetches again, and hints need none.
        "ack_emulation": False,
    }


def pgmq_options(data_dir: Path) -> dict[str, Any]:
    """Options for the broker that lives in the site's own database."""
    parameters = connection_parameters(data_dir)
    if os.environ.get("DATABASE_URL") and not _pgmq_understands(parameters):
        raise LaunchError(
            "The built-in broker needs a DATABASE_URL with a user, a host, and no options or spaces: "
            "set CELERY_BROKER_URL to Redis or RabbitMQ, or give options as variables such as PGSSLMODE."
        )
    return {
        "conn_string": make_conninfo("", **parameters),
        "init_extension": False,
        "wait_time_seconds": 0,
        "polling_interval": 0.1,
        "pool_size": 4,
        "pool_timeout": 3,
        "visibility_timeout": 10,  # How long a dead worker keeps the message that it had fetched ahead.
    }


def _pgmq_understands(parameters: dict[str, str]) -> bool:
    """Its client guesses what is missing, quotes nothing and silently drops options such as sslmode."""
    named = parameters.keys() - {"port", "password"} == {"host", "user", "dbname"}
    return named and not re.search(r"[\s'\\]", "".join(parameters.values()))
