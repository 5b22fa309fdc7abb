from django.http import HttpResponse
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.views import APIView

from tasks_app.catalog.api import VERSION
from tasks_app.catalog.selectors import find_level_set
from tasks_app.common.errors import ProblemsSerializer
from tasks_app.leaderboards.boards import requested_board
from tasks_app.leaderboards.export import BoardData, board_json


class Leaderboard(APIView):
    @extend_schema(
        summary="Get a task's leaderboard",
        description="Rates run from 0 to 1. Ranks hold within one `table` and `reach`.",
        parameters=[
            VERSION,
            OpenApiParameter("by", description="The facet to split by."),
            OpenApiParameter("verified", bool, description="Only entries that staff have verified."),
        ],
        responses={200: resolve_type_hint(BoardData), 404: ProblemsSerializer},  # type: ignore[no-untyped-call]
    )
    def get(self, request: Request, edition: str, task: str, protocol: str = "") -> HttpResponse:
        version, level_set = find_level_set(request, edition, task)
        return HttpResponse(
            board_json(version, requested_board(request, level_set, protocol)), "application/json"
        )


@extend_schema_view(
    get=extend_schema(
        operation_id="editions_leaderboards_protocol_retrieve",
        summary="Get one table of a task's leaderboard",
        description="`protocol` is `schematic` for a scene, and `turn-by-turn` for a game.",
    )
)
class PlayedTable(Leaderboard):
    pass
