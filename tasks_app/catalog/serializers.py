from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from scoring.core.episode import Prompt
from scoring.core.values import Record, storable
from tasks_app.catalog.figures import Figure, figures
from tasks_app.catalog.models import EditionVersion, Level, LevelSet


class TaskSerializer(serializers.Serializer[LevelSet]):
    task = serializers.CharField(source="task_name")
    title = serializers.CharField(source="task.title")
    levels = serializers.IntegerField(source="level_count")
    ranked = serializers.IntegerField(source="counted_size")
    rules_version = serializers.IntegerField(source="task.rules_version")
    digest = serializers.CharField(help_text="Of its levels.")
    source = serializers.CharField()  # type: ignore[assignment]
    verified = serializers.BooleanField(help_text="False for a local copy that was not checked.")


class EditionSerializer(serializers.Serializer[EditionVersion]):
    slug = serializers.CharField(source="edition.slug")
    title = serializers.CharField(source="edition.title")
    version = serializers.IntegerField(source="number")
    sealed = serializers.BooleanField(source="edition.sealed")
    digest = serializers.CharField()
    licence = serializers.CharField(source="edition.benchmark.licence")
    citation = serializers.CharField(source="edition.benchmark.citation")
    levels = serializers.IntegerField(source="level_count")
    tasks = TaskSerializer(many=True)


class FigureSerializer(serializers.Serializer[Figure]):
    name = serializers.CharField()
    caption = serializers.CharField()
    content_type = serializers.CharField()
    url = serializers.SerializerMethodField()
    published = serializers.SerializerMethodField(help_text="The dataset's own file, not our drawing.")

    def get_url(self, figure: Figure) -> str:
        return str(self.context["request"].build_absolute_uri(figure.url))

    def get_published(self, figure: Figure) -> bool:
        return figure.drawing is None


class PromptSerializer(serializers.Serializer[Prompt]):
    system = serializers.CharField()
    user = serializers.CharField()


class LevelSerializer(serializers.Serializer[Level]):
    """A level in a list."""

    id = serializers.CharField(source="slug")
    task = serializers.CharField(source="level_set.task_name")
    headline = serializers.CharField()
    facets = serializers.DictField(child=serializers.CharField())
    ranked = serializers.SerializerMethodField()

    def get_ranked(self, level: Level) -> bool:
        return not (level.unranked_reason or level.withdrawn_reason)


class LevelDetailSerializer(LevelSerializer):
    """All that a model is given, and nothing that gives a solution away."""

    problem = serializers.SerializerMethodField(help_text="The level's public fields.")
    prompt = PromptSerializer(source="problem.prompt", allow_null=True)
    media = serializers.SerializerMethodField(help_text="In the order in which a model should get them.")

    def get_problem(self, level: Level) -> Record:
        fields: Record = storable(level.problem.page.public_fields())
        return fields

    @extend_schema_field(FigureSerializer(many=True))
    def get_media(self, level: Level) -> Any:
        return FigureSerializer(figures(level), many=True, context=self.context).data  # type: ignore[arg-type]
