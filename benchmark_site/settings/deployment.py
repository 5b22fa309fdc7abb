"""Everything that comes from the environment. docs/operating.md lists the variables."""

import os
import sys
from pathlib import Path

from benchmark_site.launcher.binaries import find_client
from benchmark_site.launcher.folders import data_dir, stored_secret_key
from benchmark_site.settings.environment import (
    broker_options,
    check_fit_for_production,
    database_settings,
    flag,
    one_of,
    whole_number,
    words,
)

PRODUCTION = flag("ARENA_PRODUCTION")
if PRODUCTION:
    check_fit_for_production()

DATA_DIR = data_dir()

_package = Path(__file__).resolve().parents[1]
ASSETS_DIR = _package / "_assets" if (_package / "_assets").is_dir() else _package.parent

# Security

SECRET_KEY = os.environ.get("ARENA_SECRET_KEY") or stored_secret_key(DATA_DIR)
DEBUG = flag("ARENA_DEBUG")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *words("ARENA_ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = words("ARENA_CSRF_ORIGINS")
METRICS_TOKEN = os.environ.get("ARENA_METRICS_TOKEN", "")

if PRODUCTION or flag("ARENA_HTTPS_PROXY"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ALLAUTH_TRUSTED_PROXY_COUNT = 1

if PRODUCTION:
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # These are asked for from behind the proxy.
    SECURE_HSTS_SECONDS = whole_number("ARENA_HSTS_SECONDS", 30 * 24 * 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Database and broker

DATABASES = {"default": database_settings(DATA_DIR)}
FIND_POSTGRESQL_PROGRAM = find_client  # for backups

CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or "pgmq://localhost"
if CELERY_BROKER_URL.startswith("pgmq:"):
    CELERY_BROKER_TRANSPORT = "benchmark_site.pgmq_transport:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = broker_options(CELERY_BROKER_URL, DATA_DIR)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# The row is the job and a message only a hint, so no request waits long for a broker that is down.
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}
CELERY_DB_REUSE_MAX = sys.maxsize  # Otherwise Celery closes the whole pool, under the heartbeat, at each job.
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Celery 6's default
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 120  # A new process may have to compile the physics engine.

JOB_LEASE_SECONDS = whole_number("ARENA_LEASE_SECONDS", 15, least=1)
JOB_PATIENCE_SECONDS = whole_number("ARENA_PATIENCE_SECONDS", 10, least=1)

# Files

MEDIA_ROOT = DATA_DIR / "media"
DRAWN_DIR = DATA_DIR / "drawn"
STATIC_URL = "/static/"
STATIC_ROOT = Path(os.environ.get("ARENA_STATIC_DIR") or DATA_DIR / "static")
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "benchmark_site.static_files.ModuleManifestStorage"},
}

# Mail

EMAIL_HOST = os.environ.get("ARENA_EMAIL_HOST", "")
EMAIL_PORT = whole_number("ARENA_EMAIL_PORT", 587)
EMAIL_HOST_USER = os.environ.get("ARENA_EMAIL_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("ARENA_EMAIL_PASSWORD", "")
EMAIL_USE_TLS = flag("ARENA_EMAIL_TLS", default=True)
EMAIL_TIMEOUT = 10
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if EMAIL_HOST else 'dummy'}.EmailBackend"
DEFAULT_FROM_EMAIL = SERVER_EMAIL = os.environ.get("ARENA_EMAIL_FROM", "Spatial Arena <arena@localhost>")

# Logs

_log_format = one_of("ARENA_LOG_FORMAT", ["text", "json"], "json" if PRODUCTION else "text")
_log_level = one_of(
    "ARENA_LOG_LEVEL", ["debug", "info", "warning", "error"], "info" if PRODUCTION else "warning"
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"class": "tasks_app.operations.logs.JsonFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _log_format}},
    "root": {"handlers": ["console"], "level": _log_level.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR"},  # A visitor's 404 is not the operator's problem.
        "celery": {"level": "WARNING"},  # The queue logs each job; a message is only a hint of one.
        "gunicorn.http.wsgi": {"level": "ERROR"},  # It would remark on every HEAD request.
        "psycopg.pool": {"level": "ERROR"},  # It would report every attempt to reconnect.
    },
}
