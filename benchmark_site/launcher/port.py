"""The site's port: claimed at once, and answered by the launcher whenever the web server is not there."""

import errno
import select
import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler

from benchmark_site.launcher import LaunchError

POLL_SECONDS = 0.1
NOTICE = b"Spatial Arena is starting. This page will reload by itself.\n"
API_NOTICE = b'{"problems": [{"file": null, "line": null, "message": "Spatial Arena is starting."}]}'


def claim(host: str, port: int) -> socket.socket:
    if not host:  # An empty shell variable must not open the site to the network.
        raise LaunchError("The host is empty: give 0.0.0.0 to listen on every address.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise LaunchError(
                f"Port {port} is already in use: choose another with --port, or with PORT= for make."
            ) from error
        raise LaunchError(f"Cannot listen on {host} port {port}: {error.strerror}.") from error
    listener.setblocking(False)  # The web server may accept a connection that we were woken for.
    return listener


@contextmanager
def standing_in(listener: socket.socket, is_served: Callable[[], bool]) -> Iterator[None]:
    """Answer 503 for as long as `is_served` is false, so that no request hangs."""
    finished = threading.Event()
    server = socketserver.BaseServer(listener.getsockname(), _Unavailable)

    def answer(connection: socket.socket, address: object) -> None:
        with connection, suppress(OSError):
            _Unavailable(connection, address, server)

    def accept() -> None:
        while not finished.is_set():
            if is_served():
                finished.wait(POLL_SECONDS)
            elif select.select([listener], [], [], POLL_SECONDS)[0] and not is_served():
                with suppress(OSError):
                    threading.Thread(target=answer, args=listener.accept(), daemon=True).start()

    thread = threading.Thread(target=accept)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


class _Unavailable(BaseHTTPRequestHandler):
    timeout = 5

    def do_GET(self) -> None:
        is_api = self.path.startswith("/api/")
        notice = API_NOTICE if is_api else NOTICE
        self.send_response(HTTPStatus.SERVICE_UNAVAILABLE)
        self.send_header("Content-Type", "application/json" if is_api else "text/plain")
        self.send_header("Content-Length", str(len(notice)))
        self.send_header("Retry-After", "2")
        self.send_header("Refresh", "2")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(notice)

    do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815

    def log_message(self, format: str, *args: object) -> None:
        """Polling during start-up is not worth a line."""
