"""How much one caller may ask of the site. The tables are `RATES` and `RATED_VIEWS` in the settings."""

import logging
import math
from contextlib import suppress
from datetime import timedelta
from fnmatch import fnmatchcase
from http import HTTPStatus
from ipaddress import ip_network

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from scoring.core.values import counted
from tasks_app.accounts.models import ApiToken, Usage, User
from tasks_app.accounts.usage import count_use, window_end
from tasks_app.common.errors import is_api, refusal
from tasks_app.common.middleware import needs_disk, view_name

logger = logging.getLogger(__name__)

SIGN_IN_WINDOW_SECONDS = 60


class RateLimit(MiddlewareMixin):
    """Counts requests, and lends the disk only to the uploads of people with an account."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        rate = _rate_of(request)
        try:
            if needs_disk(request):
                if not _user(request):
                    return _refuse_stranger(request)
                request.upload_handlers = [TemporaryFileUploadHandler(request)]
            return _spend(request, rate) if rate else None
        except DatabaseError as error:
            logger.warning("A request was not counted against its rate: %s", error)
            if needs_disk(request):  # there is no telling whose it is, and nowhere to keep it
                message = "The database is not answering. Send the upload again in a moment."
                return refusal(request, HTTPStatus.SERVICE_UNAVAILABLE, message)
            return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS and not is_api(request):
            response.setdefault("Retry-After", str(SIGN_IN_WINDOW_SECONDS))  # allauth names no time
        return response


def _rate_of(request: HttpRequest) -> str | None:
    route = f"{request.method} {view_name(request)}"
    return next((rate for pattern, rate in settings.RATED_VIEWS.items() if fnmatchcase(route, pattern)), None)


def _spend(request: HttpRequest, rate: str) -> HttpResponse | None:
    if rate == "upload" and not is_api(request) and "dry_run" in request.POST:  # one form has both buttons
        rate = "dry run"
    caller, shares = _caller(request)
    requests, seconds = settings.RATES[rate]
    allowed, window = requests * shares, timedelta(seconds=seconds)
    if not allowed:
        return None
    used = count_use(f"{rate}:{salted_hmac(__name__, caller, algorithm='sha256').hexdigest()}", window)
    if used == 1:  # once a window is often enough to clear away the callers who have gone
        Usage.objects.filter(ends_at__lt=timezone.now()).delete()
    if used <= allowed:
        return None
    wait = math.ceil((window_end(window) - timezone.now()).total_seconds())
    limit = f"{allowed:,} {rate} requests in {_spell(seconds)}"
    message = f"You have reached the limit of {limit}. Try again in {_spell(wait)}."
    response = refusal(request, HTTPStatus.TOO_MANY_REQUESTS, message)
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
