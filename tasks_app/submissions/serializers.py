from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from scoring.tally import Summary
from scoring.values import listed, storable
from tasks_app.catalog.models import EditionVersion
from tasks_app.catalog.selectors import current_versions
from tasks_app.submissions.forms import ENTRY_FIELDS
from tasks_app.submissions.models import Result, Submission
from tasks_app.submissions.models.results import REPLY_STATES


class SubmissionSerializer(serializers.ModelSerializer[Submission]):
    url = serializers.SerializerMethodField(help_text="Its page.")
    uploader = serializers.CharField(read_only=True)
    edition = serializers.CharField(source="version.edition.slug", read_only=True)
    version = serializers.IntegerField(source="version.number", read_only=True)
    tasks = serializers.SerializerMethodField(help_text="The figures of each task, once the state is `done`.")

    class Meta:
        model = Submission
        read_only_fields = ["state", "failure"]
        fields = [
            "id",
            "state",
            "failure",
            "created_at",
            "url",
            "uploader",
            "edition",
            "version",
            *ENTRY_FIELDS,
            "tasks",
        ]

    def get_url(self, submission: Submission) -> str:
        return str(self.context["request"].build_absolute_uri(submission.get_absolute_url()))

    def get_tasks(self, submission: Submission) -> dict[str, Summary]:
        runs = [] if submission.is_pending else list(submission.runs.all())
        return {run.level_set.task_name: run.scores.summary() for run in runs if run.vector is not None}

    def validate_reach(self, reach: float) -> float:
        if reach != reach:  # NaN is neither too small nor too large
            raise serializers.ValidationError("A valid number is required.")
        return reach

    def update(self, instance: Submission, validated_data: dict[str, Any]) -> Submission:
        for name, value in validated_data.items():
            setattr(instance, name, value)
        instance.save(update_fields=[*validated_data, "updated_at"])  # a worker may be changing its state
        return instance


class UploadSerializer(SubmissionSerializer):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False, help_text="One or more files."
    )
    edition = serializers.CharField()
    task = serializers.CharField(required=False, allow_blank=True, help_text="For lines that name no task.")

    class Meta:
        model = Submission
        fields = ["file", "edition", "task", *ENTRY_FIELDS]

    def validate_edition(self, slug: str) -> EditionVersion:
        versions = {version.edition.slug: version for version in current_versions()}
        if slug not in versions:
            raise serializers.ValidationError(
                f"There is no edition '{slug}'. This site has {listed(versions)}."
            )
        return versions[slug]


class ResultSerializer(serializers.ModelSerializer[Result]):
    task = serializers.CharField(source="prediction.run.level_set.task_name")
    id = serializers.CharField(source="prediction.level.slug")
    repeat = serializers.IntegerField(source="prediction.repeat")
    state = serializers.ChoiceField(REPLY_STATES, source="prediction.state")
    reply = serializers.CharField(source="prediction.reply", allow_null=True)
    answer = serializers.SerializerMethodField(help_text="What was uploaded in place of a reply.")
    errors = serializers.ListField(child=serializers.CharField())  # type: ignore[assignment]

    class Meta:
        model = Result
        fields = [
            *("task", "id", "repeat", "status", "score", "errors", "reason", "detail", "evidence"),
            *("efficiency", "rules_version", "state", "reply", "answer"),
        ]

    @extend_schema_field({"nullable": True})
    def get_answer(self, result: Result) -> Any:
        return storable(result.prediction.answer)
