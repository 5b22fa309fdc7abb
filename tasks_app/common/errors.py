"""The API's one error shape: `{"problems": [{"file", "line", "message"}, ...]}`."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from rest_framework import exceptions, serializers, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from scoring import InputError, Problem

logger = logging.getLogger(__name__)

OUTAGE_RETRY_SECONDS = 2

# Middleware, authentication, parsing and paging give these, whatever the view declares.
COMMON_REFUSALS = {
    "400": "The request is malformed.",
    "401": "The token is missing, unknown or revoked.",
    "404": "There is no such thing, or no such page of the list.",
    "411": "The body came in chunks, with no `Content-Length`.",
    "413": "The request is too large.",
    "415": "The body's `Content-Type` is not one that this route takes.",
    "429": "Too many requests. `Retry-After` gives the seconds to wait.",
    "500": "Something broke on the site's side. The error is in its log.",
    "503": "The site is starting, or its database is not answering. Try again in a moment.",
}


class ProblemSerializer(serializers.Serializer[Problem]):
    file = serializers.CharField(allow_null=True)
    line = serializers.IntegerField(allow_null=True)
    message = serializers.CharField()


class ProblemsSerializer(serializers.Serializer[InputError]):
    problems = ProblemSerializer(many=True)


class Outage(exceptions.APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_detail = "The database is not answering. Try again in a moment."
    wait = OUTAGE_RETRY_SECONDS  # becomes `Retry-After`


def as_problems(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return Response(ProblemsSerializer(error).data, status.HTTP_400_BAD_REQUEST)
    if isinstance(error, Http404):
        error = exceptions.NotFound(*error.args)
    elif isinstance(error, SuspiciousOperation):  # such as too many files or fields
        error = exceptions.ParseError(str(error))
    elif isinstance(error, InterfaceError | OperationalError):
        logger.error("A request could not use the database.", exc_info=error)
        error = Outage()
    elif isinstance(error, RecursionError) and context["request"].content_type.startswith("application/json"):
        error = exceptions.ParseError("The JSON is nested too deeply.")
    if (response := exception_handler(error, context)) is not None:
        problems = map(Problem, _messages(response.data))
        response.data = dict(ProblemsSerializer(InputError(*problems)).data)  # the schema's YAML needs a dict
    return response


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def problem_response(code: int, message: str) -> JsonResponse:
    return JsonResponse(ProblemsSerializer(InputError(Problem(message))).data, status=code)


def refusal(request: HttpRequest, code: HTTPStatus, message: str) -> HttpResponse:
    """For middleware: a script gets the API's error shape, and a person gets a page."""
    if is_api(request) or request.content_type == "application/json" or "HX-Request" in request.headers:
        return problem_response(code, message)
    return render(request, "refused.html", {"message": message}, status=code)


def add_common_refusals(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """A hook for the OpenAPI schema."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problems"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            for code, description in COMMON_REFUSALS.items():
                operation["responses"].setdefault(code, {"description": description, "content": content})
    return result


def _messages(detail: object, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _messages(inner, field or ("" if key in ("detail", "non_field_errors") else key))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
