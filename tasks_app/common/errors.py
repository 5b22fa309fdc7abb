"""The API's one error shape: `{"problems": [{"file", "line", "message"}, ...]}`."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from rest_framework import exceptions, serializers, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from scoring import InputError, Problem


class ProblemSerializer(serializers.Serializer[Problem]):
    file = serializers.CharField(allow_null=True)
    line = serializers.IntegerField(allow_null=True)
    message = serializers.CharField()


class ProblemsSerializer(serializers.Serializer[InputError]):
    problems = ProblemSerializer(many=True)


def as_problems(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return Response(ProblemsSerializer(error).data, status.HTTP_400_BAD_REQUEST)
    if isinstance(error, Http404):
        error = exceptions.NotFound(*error.args)
    if (response := exception_handler(error, context)) is not None:
        problems = map(Problem, _messages(response.data))
        response.data = ProblemsSerializer(InputError(*problems)).data
    return response


def _messages(detail: object, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _messages(inner, field or ("" if key in ("detail", "non_field_errors") else key))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
