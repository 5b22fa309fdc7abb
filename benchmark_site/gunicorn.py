"""The web server's settings: `gunicorn --config python:benchmark_site.gunicorn`."""

import gc
import logging
import sys
import threading

from benchmark_site.launcher.children import report_ready
from benchmark_site.settings.environment import web_threads, whole_number

wsgi_app = "benchmark_site.wsgi"
preload_app = True
workers = whole_number("WEB_CONCURRENCY", 2, least=1)
threads = web_threads()
graceful_timeout = 5
# Longer than the proxy's two minutes. A request sent just as we close an idle connection would be lost.
keepalive = 130
worker_connections = 800  # Idle ones count, and a process may usually open 1,024 files.
control_socket_disable = True  # It would be made in the user's home folder.
loglevel = "warning"

# After each query a player's thread waits this long for one that is storing an upload. Python's is 5 ms.
THREAD_SWITCH_SECONDS = 0.001


def on_starting(_server: object) -> None:
    """The site is loaded by now, so the server's own lines can take its format."""
    logger = logging.getLogger("gunicorn.error")
    logger.handlers, logger.propagate = [], True


def when_ready(_server: object) -> None:
    report_ready()


def post_worker_init(_worker: object) -> None:
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    threading.Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    """Pay for imports and compilation before the first player does, while pages are already served."""
    import scoring
    from scoring.spatialworld import view

    scoring.warm_up()
    view.warm_up()
    gc.collect()
    gc.freeze()  # or each full collection would walk every module again, with all threads stopped
    logging.getLogger(__name__).info("The web process is warm", extra={"event": "web.warm"})
