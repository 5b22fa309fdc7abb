from django.http import HttpResponse
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from tasks_app.catalog.api import SUBSET, VERSION
from tasks_app.catalog.selectors import current_versions, scored_level_set, scored_version
from tasks_app.common.errors import ProblemsSerializer
from tasks_app.leaderboards.boards import is_set, requested_board
from tasks_app.leaderboards.export import BoardData, board_json
from tasks_app.leaderboards.home import answers, home_stamp, requested_rankings
from tasks_app.leaderboards.ranking import Ranking
from tasks_app.leaderboards.ranking_export import RankingData, ranking_data
from tasks_app.leaderboards.stamps import cached, stamp

HOSTED = OpenApiParameter("hosted", bool, description="Only entries that this site ran itself.")
RANKING = {200: resolve_type_hint(RankingData), 404: ProblemsSerializer}  # type: ignore[no-untyped-call]


class Leaderboard(APIView):
    @extend_schema(
        summary="Get a task's leaderboard",
        description="Rates run from 0 to 1. Ranks hold within one `table` and `reach`.",
        parameters=[
            VERSION,
            SUBSET,
            HOSTED,
            OpenApiParameter("by", description="The facet to split by."),
            OpenApiParameter("verified", bool, description="Only entries that staff have verified."),
        ],
        responses={200: resolve_type_hint(BoardData), 404: ProblemsSerializer},  # type: ignore[no-untyped-call]
    )
    def get(self, request: Request, edition: str, task: str, protocol: str = "") -> HttpResponse:
        version, level_set = scored_level_set(request, edition, task)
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


class Overview(APIView):
    @extend_schema(
        summary="Get an edition's ranking by its headline",
        description="A `score` needs a ranked run on every task. Built-in baselines come last, with no rank.",
        parameters=[VERSION, SUBSET, HOSTED],
        responses=RANKING,
    )
    def get(self, request: Request, edition: str) -> HttpResponse:
        ranking = Ranking.of_edition(scored_version(request, edition), hosted_only=is_set(request, "hosted"))

        def build() -> bytes:
            rows = [row for table in ranking.tables for row in table.rows]
            return JSONRenderer().render(ranking_data(ranking, ranking.tables, rows))

        return HttpResponse(
            cached(["overview json", edition, ranking.hosted_only, stamp(ranking.level_sets)], build),
            "application/json",
        )


class HomeRanking(APIView):
    @extend_schema(
        summary="Get the home page's ranking",
        description="By default, the widest that has models.",
        parameters=[
            OpenApiParameter("ranking", description="`arena`, or an edition."),
            OpenApiParameter("subset", enum=["lite"]),
        ],
        responses=RANKING,
    )
    def get(self, request: Request) -> HttpResponse:
        versions = current_versions()
        choices = requested_rankings(request, versions)

        def build() -> bytes:
            answer = answers(choices)[-1]
            rows = [*answer.table.models, *answer.baselines]
            return JSONRenderer().render(ranking_data(answer.ranking, [answer.table], rows))

        return HttpResponse(
            cached(["ranking json", home_stamp(choices, versions)], build), "application/json"
        )
