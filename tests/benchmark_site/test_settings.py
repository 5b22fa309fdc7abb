import runpy
import stat

import pytest

from benchmark_site.launcher import LaunchError
from benchmark_site.settings import deployment

PRODUCTION = {
    "ARENA_PRODUCTION": "1",
    "ARENA_SECRET_KEY": "0123456789" * 5,
    "ARENA_ALLOWED_HOSTS": "a.example",
}


@pytest.fixture
def settings_with(monkeypatch, data_dir):
    def load(**variables):
        for name, value in {"ARENA_DATA_DIR": str(data_dir), "CELERY_BROKER_URL": "", **variables}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(deployment.__file__)

    return load


def test_secret_key_is_made_once_and_kept_private(settings_with, data_dir):
    assert settings_with()["SECRET_KEY"] == settings_with()["SECRET_KEY"]
    assert stat.S_IMODE((data_dir / "secret-key").stat().st_mode) == 0o600
    assert not (data_dir / "postgres").exists()


def test_production_needs_no_data_folder(settings_with, data_dir):
    settings = settings_with(
        **PRODUCTION | {"ARENA_ALLOWED_HOSTS": "a.example, b.example"},
        DATABASE_URL="postgres://ada:p%40ss@db.example:6543/boards?sslmode=require",
        CELERY_BROKER_URL="redis://broker.example",
        ARENA_EMAIL_HOST="mail.example",
    )
    database = settings["DATABASES"]["default"]
    assert (database["PASSWORD"], database["PORT"], database["NAME"]) == ("p@ss", "6543", "boards")
    assert database["OPTIONS"]["sslmode"] == "require"
    assert "conn_string" not in settings["CELERY_BROKER_TRANSPORT_OPTIONS"]
    assert {"a.example", "b.example"} <= set(settings["ALLOWED_HOSTS"])
    assert settings["SESSION_COOKIE_SECURE"]
    assert "smtp" in settings["EMAIL_BACKEND"]
    assert not settings["DEBUG"]
    assert not data_dir.exists()


def test_production_logs_json_and_keeps_unsent_mail_out_of_it(settings_with):
    settings = settings_with(**PRODUCTION)
    assert settings["LOGGING"]["handlers"]["console"]["formatter"] == "json"
    assert "dummy" in settings["EMAIL_BACKEND"]


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"DATABASE_URL": "mysql://ada@db.example/boards"}, "must look like postgres://"),
        ({"DATABASE_URL": "postgres://ada@db.example"}, "must look like postgres://"),
        ({"DATABASE_URL": "postgres://ada@db.example/boards?sslmode=require"}, "set CELERY_BROKER_URL"),
        ({"DATABASE_URL": "postgres://ada:two%20words@db.example/boards"}, "set CELERY_BROKER_URL"),
        ({"ARENA_EMAIL_PORT": "smtp"}, "ARENA_EMAIL_PORT must be a whole number"),
        ({"ARENA_LEASE_SECONDS": "0"}, "ARENA_LEASE_SECONDS must be a whole number, 1 or more"),
        ({"ARENA_LOG_FORMAT": "xml"}, "ARENA_LOG_FORMAT must be one of text, json"),
        (PRODUCTION | {"ARENA_SECRET_KEY": ""}, "ARENA_SECRET_KEY must be set"),
        (PRODUCTION | {"ARENA_SECRET_KEY": "changeme"}, "50 random characters"),
        (PRODUCTION | {"ARENA_ALLOWED_HOSTS": ""}, "must name the site"),
        (PRODUCTION | {"ARENA_DEBUG": "1"}, "ARENA_DEBUG must be off"),
    ],
)
def test_bad_variable_is_named(settings_with, variables, message):
    with pytest.raises(LaunchError, match=message):
        settings_with(**variables)
