"""The web server's settings: `gunicorn --config python:benchmark_site.gunicorn`."""

import os

from benchmark_site.launcher.children import report_ready

wsgi_app = "benchmark_site.wsgi"
preload_app = True
workers = int(os.environ.get("WEB_CONCURRENCY") or 2)
threads = 4
graceful_timeout = 5
control_socket_disable = True  # It would be made in the user's home folder.
loglevel = "warning"


def when_ready(_server: object) -> None:
    report_ready()
