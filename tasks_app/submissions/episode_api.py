"""The step API's routes."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, permissions, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring import InputError, Problem
from scoring.core.episode import MAX_INVALID_ACTIONS, CannotPlayError
from tasks_app.accounts.models import User
from tasks_app.catalog.selectors import find_level, find_version
from tasks_app.catalog.spoilers import spoil
from tasks_app.common.errors import ProblemsSerializer
from tasks_app.submissions import episodes
from tasks_app.submissions.episode_serializers import (
    AgentSerializer,
    ObservationSerializer,
    ResetSerializer,
    StepSerializer,
    observation,
)
from tasks_app.submissions.models import Episode

REFUSALS = dict.fromkeys([400, 401, 403, 404], ProblemsSerializer)


class EpisodeView(APIView):
    permission_classes = [permissions.AllowAny]

    def observed(
        self, episode: Episode, agent: int | None = None, code: int = status.HTTP_200_OK
    ) -> Response:
        spoil(self.request, episode.level.level_set.task_name, [episode.level.slug])
        return Response(observation(episode, agent), code)

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(
            InputError(Problem(str(exc))) if isinstance(exc, CannotPlayError) else exc
        )


class Reset(EpisodeView):
    @extend_schema(
        summary="Start an episode",
        description="Without `model` it is practice, which is open to anyone and kept for a day. With it, "
        "the model has one episode on each level: calling again gives that episode as it stands. "
        "Other `settings` than those with which its entry has played are refused.",
        request=ResetSerializer,
        responses={201: ObservationSerializer, 409: ProblemsSerializer, **REFUSALS},
    )
    def post(self, request: Request) -> Response:
        fields = ResetSerializer(data=request.data)
        fields.is_valid(raise_exception=True)
        asked = fields.validated_data
        level = find_level(request, asked["edition"], asked["task"], asked["id"])
        if "model" not in asked:
            episode = episodes.start_practice(level)
        elif isinstance(request.user, User):
            version = find_version(asked["edition"], request.GET.get("version"))
            episode = episodes.start_counted(
                level, version, request.user, asked["model"], asked.get("settings", {})
            )
        else:
            raise exceptions.NotAuthenticated("An episode counts for a model only with an API token.")
        return self.observed(episode, code=status.HTTP_201_CREATED)


class Observe(EpisodeView):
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
        episode, fields = episodes.find_episode(request.user, pk), StepSerializer(data=request.data)
        if episode.run and episode.run.submission.owner_id != request.user.pk:
            raise exceptions.PermissionDenied("Only the entry’s owner can play its episodes.")
        fields.is_valid(raise_exception=True)
        episodes.take_turn(episode, fields.turn(episode), fields.validated_data.get("step"), fields.observed)
        return self.observed(episode)
