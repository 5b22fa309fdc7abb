"""Tables and comparisons as data, which `arena table` and `arena compare` write out."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.reports.comparison import MAX_COMPARED
from scoring.reports.table import EXTRAS
from tasks_app.catalog.selectors import scored_version
from tasks_app.common.errors import ProblemsSerializer
from tasks_app.insights.comparison import task_by_task
from tasks_app.insights.entries import chosen_rows
from tasks_app.insights.paper.table import RequestedTable

SCOPE = [
    OpenApiParameter(
        "entry", many=True, explode=True, description="An id, or ids with commas that make one row."
    ),
    OpenApiParameter("subset", description="`lite`, or the key of a named subset."),
    OpenApiParameter("version", int),
]
RESPONSES = {200: OpenApiTypes.OBJECT, 400: ProblemsSerializer, 404: ProblemsSerializer}


class Table(APIView):
    @extend_schema(
        summary="Get a table for a paper",
        parameters=[
            *SCOPE,
            OpenApiParameter("show", description=f"With commas, any of: {', '.join(EXTRAS)}."),
            OpenApiParameter("also", description="The other benchmark's edition."),
        ],
        responses=RESPONSES,
    )
    def get(self, request: Request, edition: str) -> Response:
        return Response(RequestedTable(request, edition).table)


class Comparisons(APIView):
    @extend_schema(
        summary="Compare entries on each task that two of them share", parameters=SCOPE, responses=RESPONSES
    )
    def get(self, request: Request, edition: str) -> Response:
        version = scored_version(request, edition)
        tasks = task_by_task(chosen_rows(request, version.tasks, 2, MAX_COMPARED))
        return Response({"tasks": [comparison.data(version) for comparison, _ in tasks if comparison.pairs]})
