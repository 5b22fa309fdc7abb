from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tasks_app.catalog import selectors
from tasks_app.catalog.filters import matching_levels
from tasks_app.catalog.models import Level
from tasks_app.catalog.serializers import EditionSerializer, LevelDetailSerializer, LevelSerializer
from tasks_app.common.errors import ProblemsSerializer

VERSION = OpenApiParameter("version", int, description="An older version of the edition.")
SUBSET = OpenApiParameter("subset", description="`lite`, or the key of a subset that a user has named.")


class EditionList(APIView):
    @extend_schema(responses=EditionSerializer(many=True), summary="List the editions")
    def get(self, request: Request) -> Response:
        return Response([EditionSerializer(version).data for version in selectors.current_versions()])


@extend_schema(
    summary="List a task's levels",
    description="Any of the task's facets filters the list too, as in `?rods=3`.",
    parameters=[VERSION, SUBSET, OpenApiParameter("q", description="Words in the id, headline or scene.")],
    responses={200: LevelSerializer(many=True), 404: ProblemsSerializer},
)
class LevelList(generics.ListAPIView[Level]):
    serializer_class = LevelSerializer
    queryset = Level.objects.none()

    def get_queryset(self) -> QuerySet[Level]:
        level_set = selectors.find_level_set(self.request, **self.kwargs)
        return level_set.levels.filter(matching_levels(level_set, self.request.GET)).defer("record")


@extend_schema(
    summary="Get a level, with its prompt and pictures",
    parameters=[VERSION, OpenApiParameter("slug", str, "path", description="The level's id.")],
    responses={200: LevelDetailSerializer, 404: ProblemsSerializer},
)
class LevelDetail(generics.RetrieveAPIView[Level]):
    serializer_class = LevelDetailSerializer

    def get_object(self) -> Level:
        return selectors.find_level(self.request, **self.kwargs)
