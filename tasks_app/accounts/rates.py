"""How much one caller may ask of the site. The tables are `RATES` and `RATED_VIEWS` in the settings."""

import logging
import math
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import timedelta
from fnmatch import fnmatchcase
from http import HTTPStatus
from ipaddress import ip_network

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from scoring.core.values import counted
from tasks_app.accounts.models import ApiToken, User
from tasks_app.accounts.turns import BusyError, Place, Turns
from tasks_app.accounts.usage import count_use, used, window_end
from tasks_app.common.errors import is_api, refusal
from tasks_app.common.middleware import Handler, needs_disk, view_name

logger = logging.getLogger(__name__)

SIGN_IN_WINDOW_SECONDS = 60
CPU_WINDOW = timedelta(minutes=1)
MAX_CPU_SHARES = 2  # for an address: a whole class's shares would be more than a machine has
FREE_CPU_SECONDS = 0.02  # a request that takes less is not worth a write


class RateLimit:
    """Counts requests, meters the costly ones, and lends the disk only to users' uploads."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response
        self._turns = Turns(settings.WEB_THREADS)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        vars(request)["meter"] = meter = Meter(self._turns)
        response = self._get_response(request)  # Django has turned any exception into a response
        meter.end_turn()
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS and not is_api(request):
            response.setdefault("Retry-After", str(SIGN_IN_WINDOW_SECONDS))  # allauth names no time
        if meter.place and isinstance(response, StreamingHttpResponse):
            response.streaming_content = _MeteredStream(iter(response), meter, meter.place)
        else:
            meter.close()
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        try:
            if needs_disk(request):
                if not _user(request):
                    return _refuse_stranger(request)
                request.upload_handlers = [TemporaryFileUploadHandler(request)]
            if not (rate := _rate_of(request)):
                return None
            caller, shares = _caller(request)
            caller = salted_hmac(__name__, caller, algorithm="sha256").hexdigest()
            if refused := _spend(request, rate, caller, shares):
                return refused
            if view_name(request) in settings.UNMETERED_VIEWS:
                return None
            meter: Meter = vars(request)["meter"]
            return meter.start(request, caller, settings.RATE_CPU_SECONDS * min(shares, MAX_CPU_SHARES))
        except DatabaseError as error:
            logger.warning("A request was not counted against its rate: %s", error)
            if needs_disk(request):  # there is no telling whose it is, and nowhere to keep it
                message = "The database is not answering. Send the upload again in a moment."
                return refusal(request, HTTPStatus.SERVICE_UNAVAILABLE, message)
            return None


class Meter:
    """Makes one request wait for its turn, and charges its caller the CPU time that it takes."""

    def __init__(self, turns: Turns) -> None:
        self._turns, self._key = turns, ""
        self._in_line, self._in_turn = ExitStack(), ExitStack()
        self.place: Place | None = None

    def start(self, request: HttpRequest, caller: str, allowed: int) -> HttpResponse | None:
        """Wait for the request's turn, or refuse it. `allowed` is in seconds a minute, and 0 is no limit."""
        self._key = f"cpu:{caller}"
        if allowed and used(self._key, CPU_WINDOW) >= allowed * 1000:
            limit = f"{counted(allowed, 'second')} of the site’s computing time in a minute"
            return _refuse_until_next(CPU_WINDOW, request, limit)
        try:
            is_move = request.method == "POST"
            self.place = self._in_line.enter_context(self._turns.place(caller, is_move=is_move))
            _ = request.body  # a slow sender must not hold a turn
            self._in_turn.enter_context(self.place.turn())
        except BusyError:
            return _too_many(request, "Too many of your requests are under way at once.", wait=1)
        return None

    def end_turn(self) -> None:
        self._in_turn.close()

    def close(self) -> None:
        """Leave the line and pay."""
        self._in_line.close()
        place, self.place = self.place, None
        if place and settings.RATE_CPU_SECONDS and place.cpu_seconds > FREE_CPU_SECONDS:
            with suppress(DatabaseError):
                count_use(self._key, CPU_WINDOW, round(place.cpu_seconds * 1000))


class _MeteredStream:
    """Takes a turn for each piece, so that a slow download holds up nobody. Django closes it, read or not."""

    def __init__(self, pieces: Iterator[bytes], meter: Meter, place: Place) -> None:
        self._pieces, self._place, self.close = pieces, place, meter.close

    def __iter__(self) -> Iterator[bytes]:
        return self

    def __next__(self) -> bytes:
        with self._place.turn():
            return next(self._pieces)


def _rate_of(request: HttpRequest) -> str | None:
    route = f"{request.method} {view_name(request)}"
    return next((rate for pattern, rate in settings.RATED_VIEWS.items() if fnmatchcase(route, pattern)), None)


def _spend(request: HttpRequest, rate: str, caller: str, shares: int) -> HttpResponse | None:
    if rate == "upload" and not is_api(request) and "dry_run" in request.POST:  # one form has both buttons
        rate = "dry run"
    requests, seconds = settings.RATES[rate]
    allowed, window = requests * shares, timedelta(seconds=seconds)
    if not allowed:
        return None
    if count_use(f"{rate}:{caller}", window) <= allowed:
        return None
    return _refuse_until_next(window, request, f"{allowed:,} {rate} requests in {_spell(seconds)}")


def _refuse_until_next(window: timedelta, request: HttpRequest, limit: str) -> HttpResponse:
    wait = math.ceil((window_end(window) - timezone.now()).total_seconds())
    return _too_many(request, f"You have reached the limit of {limit}.", wait)


def _too_many(request: HttpRequest, cause: str, wait: int) -> HttpResponse:
    response = refusal(request, HTTPStatus.TOO_MANY_REQUESTS, f"{cause} Try again in {_spell(wait)}.")
    response["Retry-After"] = wait
    return response


def _spell(seconds: int) -> str:
    return counted(seconds, "second") if seconds < 60 else counted(math.ceil(seconds / 60), "minute")


def _caller(request: HttpRequest) -> tuple[str, int]:
    """Who is asking, and how many people's allowance they get."""
    if user := _user(request):
        return f"user {user.pk}", 1
    if request.session.keys():  # a made-up cookie opens an empty session
        return f"session {request.session.session_key}", 1
    return f"address {_network(request)}", settings.RATE_ADDRESS_FACTOR


def _user(request: HttpRequest) -> User | None:
    """DRF reads the token only inside the view, which is too late."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        token = ApiToken.objects.with_secret(secret.strip())
        return token.user if token else None
    return request.user if isinstance(request.user, User) else None


def _network(request: HttpRequest) -> str:
    """allauth believes a proxy's header only when one is configured. One IPv6 subscriber has a whole /64."""
    with suppress(PermissionDenied, ValueError):
        address = ip_network(get_adapter().get_client_ip(request))
        return str(address.supernet(new_prefix=64) if address.version == 6 else address)
    return "unknown"


def _refuse_stranger(request: HttpRequest) -> HttpResponse:
    response = refusal(request, HTTPStatus.UNAUTHORIZED, "To upload, sign in or send a valid API token.")
    response["WWW-Authenticate"] = "Bearer"
    return response
