from typing import cast
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import exceptions, generics, permissions, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring import InputError, Problem
from scoring.core.episode import MAX_INVALID_ACTIONS, CannotPlayError
from tasks_app.accounts.models import User
from tasks_app.catalog.api import VERSION
from tasks_app.catalog.selectors import find_level
from tasks_app.catalog.spoilers import spoil
from tasks_app.common.errors import ProblemsSerializer
from tasks_app.play.models import Attempt
from tasks_app.schematic import episodes
from tasks_app.schematic.board import find_board
from tasks_app.schematic.export import BoardData, board_data
from tasks_app.schematic.models import Entry
from tasks_app.schematic.serializers import (
    AgentSerializer,
    ObservationSerializer,
    ResetSerializer,
    SchematicEntrySerializer,
    StepSerializer,
    observation,
)

REFUSALS = dict.fromkeys([400, 401, 403, 404], ProblemsSerializer)


class EpisodeView(APIView):
    permission_classes = [permissions.AllowAny]

    def observed(
        self, attempt: Attempt, agent: int | None = None, code: int = status.HTTP_200_OK
    ) -> Response:
        spoil(self.request, attempt.level_set.task_name, [attempt.level.slug])
        try:
            return Response(observation(attempt, agent), code)
        except CannotPlayError as error:
            raise InputError(Problem(str(error))) from None


class Reset(EpisodeView):
    @extend_schema(
        summary="Start an episode",
        description="Without `model` it is practice, which is open to anyone and kept for a day. With it, "
        "the model has one episode on each level: calling again gives that episode as it stands.",
        request=ResetSerializer,
        responses={201: ObservationSerializer, **REFUSALS},
    )
    def post(self, request: Request) -> Response:
        fields = ResetSerializer(data=request.data)
        fields.is_valid(raise_exception=True)
        asked = fields.validated_data
        level = find_level(request, asked["edition"], asked["task"], asked["id"])
        if "model" not in asked:
            attempt = episodes.start_practice(level)
        elif isinstance(request.user, User):
            attempt = episodes.start_counted(level, request.user, asked["model"])
        else:
            raise exceptions.NotAuthenticated("An episode counts for a model only with an API token.")
        return self.observed(attempt, code=status.HTTP_201_CREATED)


class Episode(EpisodeView):
    @extend_schema(
        summary="Get an episode as it stands",
        parameters=[AgentSerializer],
        responses={200: ObservationSerializer, **REFUSALS},
    )
    def get(self, request: Request, pk: UUID) -> Response:
        query = AgentSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return self.observed(episodes.find_episode(request.user, pk), query.validated_data.get("agent"))


class Step(EpisodeView):
    @extend_schema(
        summary="Take one action",
        description=f"One that does not parse costs no step, but {MAX_INVALID_ACTIONS} end the episode.",
        request=StepSerializer,
        responses={200: ObservationSerializer, 409: ProblemsSerializer, **REFUSALS},
    )
    def post(self, request: Request, pk: UUID) -> Response:
        attempt, fields = episodes.find_episode(request.user, pk), StepSerializer(data=request.data)
        if (entry := episodes.entry_of(attempt)) and entry.owner_id != request.user.pk:
            raise exceptions.PermissionDenied("Only the entry’s owner can play its episodes.")
        fields.is_valid(raise_exception=True)
        episodes.require_playable(attempt.level)
        episodes.take_step(attempt, fields.item(attempt), fields.validated_data.get("step"))
        return self.observed(attempt)


class Leaderboard(APIView):
    @extend_schema(
        summary="Get a task's schematic board",
        description="On a sealed edition, an entry's figures are null until it has ended every level.",
        parameters=[VERSION],
        responses={200: resolve_type_hint(BoardData), 404: ProblemsSerializer},  # type: ignore[no-untyped-call]
    )
    def get(self, request: Request, edition: str, task: str) -> Response:
        return Response(board_data(*find_board(request, edition, task)))


@extend_schema(summary="List your models that have played episodes")
class EntryList(generics.ListAPIView[Entry]):
    serializer_class = SchematicEntrySerializer
    permission_classes = [permissions.IsAuthenticated]
    queryset = Entry.objects.select_related("owner", "edition")

    def get_queryset(self) -> QuerySet[Entry]:
        return super().get_queryset().filter(owner=cast(User, self.request.user))


@extend_schema_view(
    get=extend_schema(summary="Get an entry", responses={200: SchematicEntrySerializer, **REFUSALS}),
    patch=extend_schema(summary="Publish your entry", responses={200: SchematicEntrySerializer, **REFUSALS}),
    delete=extend_schema(summary="Delete your entry and its episodes", responses={204: None, **REFUSALS}),
)
class EntryDetail(generics.RetrieveUpdateDestroyAPIView[Entry]):
    serializer_class = SchematicEntrySerializer
    http_method_names = ["get", "head", "patch", "delete", "options"]

    def get_object(self) -> Entry:
        changing = self.request.method not in permissions.SAFE_METHODS
        return episodes.find_entry(self.request.user, self.kwargs["pk"], own=changing)
