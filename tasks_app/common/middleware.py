"""Refusing or redirecting requests that no view could use, before their bodies are read; shaping errors."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.common import CommonMiddleware
from django.template.defaultfilters import filesizeformat
from django.utils.deprecation import MiddlewareMixin

from tasks_app.common.errors import COMMON_REFUSALS, is_api, problem_response, refusal

Handler = Callable[[HttpRequest], HttpResponse]


def keep_error_shape(get_response: Handler) -> Handler:
    """Django and libraries answer some errors with a page or with nothing. The API's get its one shape."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        code = response.status_code
        if is_api(request) and code >= 400 and response.get("Content-Type") != "application/json":
            message = COMMON_REFUSALS.get(str(code), f"{response.reason_phrase}.")
            response.content = problem_response(code, message).content
            response["Content-Type"], response["Content-Length"] = "application/json", len(response.content)
        return response

    return middleware


def refuse_nul(get_response: Handler) -> Handler:
    """No address of ours holds NUL, and PostgreSQL would fail on the query that looked one up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(request, HTTPStatus.BAD_REQUEST, "The address holds a NUL character.")
        return get_response(request)

    return middleware


class SlashRedirects(CommonMiddleware):
    """After the usual 301 a client would turn its POST into a GET, and take the reply for success."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response = super().process_response(request, response)
        if response.status_code == HTTPStatus.MOVED_PERMANENTLY and request.method not in ("GET", "HEAD"):
            response.status_code = HTTPStatus.PERMANENT_REDIRECT
        return response


class SizeLimit(MiddlewareMixin):
    """Django never reads past Content-Length, so that header is all there is to check."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if "Transfer-Encoding" in request.headers:  # Django would take the body for an empty one
            message = "Send the body whole, with a Content-Length header, and not in chunks."
            return refusal(request, HTTPStatus.LENGTH_REQUIRED, message)
        size, for_fields = _declared_size(request), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        for_files = settings.MAX_UPLOAD_BYTES if view_name(request) in settings.UPLOAD_VIEWS else 0
        if size <= for_files + for_fields:
            return None
        limit = filesizeformat(for_files or for_fields)
        message = (
            f"The {'upload' if for_files else 'request'} is {filesizeformat(size)}; the limit is {limit}."
        )
        return refusal(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


def view_name(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def needs_disk(request: HttpRequest) -> bool:
    """Whether this request's files are too large to keep in memory."""
    return _declared_size(request) > settings.FILE_UPLOAD_MAX_MEMORY_SIZE


def _declared_size(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:  # then Django reads nothing
        return 0
