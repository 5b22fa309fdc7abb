"""Logs as JSON lines. A request's lines share an id, and no line holds a secret."""

import json
import logging
import re
import time
import uuid
from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime

from django.conf import settings
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("arena.requests")

Handler = Callable[[HttpRequest], HttpResponse]

# Only these of a record's extras are written: libraries attach whole requests and task arguments.
FIELDS = ("event", "method", "route", "status", "ms", "job", "submission", "attempt")
SECRETS = re.compile(
    r"""(?<=://)[^/\s:@]*:[^/\s]*(?=@)  # the user and password in an address
    | (?<=password=)\S+
    | arena_[\w-]{40,}  # an API token
    """,
    re.VERBOSE,
)
HIDDEN = "[hidden]"
POLLED = {"/healthz", "/metrics"}

_request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Never reset, since Django logs a failed response only after the middleware has returned.
        _request_id.set(request_id := uuid.uuid4().hex)
        started = time.monotonic()
        response = get_response(request)
        response["X-Request-ID"] = request_id
        facts = {
            "event": "request",
            "method": request.method,
            "route": _route(request),
            "status": response.status_code,
            "ms": round((time.monotonic() - started) * 1000),
        }
        level = logging.DEBUG if request.path in POLLED else logging.INFO
        logger.log(level, "%(method)s %(route)s %(status)s", facts, extra=facts)
        return response

    return middleware


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            message = message.replace(request.path, _route(request))
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _without_secrets(message),
            "request_id": _request_id.get(),
            **{name: getattr(record, name, None) for name in FIELDS},
            "exception": _without_secrets(self.formatException(record.exc_info)) if record.exc_info else None,
        }
        return json.dumps({name: value for name, value in line.items() if value is not None}, default=str)


def _route(request: HttpRequest) -> str:
    """The pattern and not the path, which is the secret in a review, study or password-reset link."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


def _without_secrets(text: str) -> str:
    for secret in filter(None, [settings.SECRET_KEY, settings.METRICS_TOKEN, settings.EMAIL_HOST_PASSWORD]):
        text = text.replace(secret, HIDDEN)
    return SECRETS.sub(HIDDEN, text)
