import math
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from scoring.core.values import listed, storable
from scoring.stats.scores import Summary
from tasks_app.catalog.models import EditionVersion
from tasks_app.catalog.selectors import current_versions
from tasks_app.submissions.forms import ENTRY_FIELDS, OPTION_FIELDS, reading_options
from tasks_app.submissions.models import Result, Run, Submission
from tasks_app.submissions.models.results import REPLY_STATES
from tasks_app.submissions.publishing import save_changes
from tasks_app.submissions.uploads import Upload

OWNERS_FIELDS = [*ENTRY_FIELDS, "accept_suspects"]


class SubmissionSerializer(serializers.ModelSerializer[Submission]):
    url = serializers.SerializerMethodField(help_text="Its page.")
    uploader = serializers.CharField(read_only=True)
    co_authors = serializers.ListField(child=serializers.CharField(), read_only=True)
    edition = serializers.CharField(source="version.edition.slug", read_only=True)
    protocol = serializers.SerializerMethodField(
        help_text="Where its runs were played: the least sound of them."
    )
    version = serializers.IntegerField(source="version.number", read_only=True)
    tasks = serializers.SerializerMethodField(help_text="The figures of each task, once the state is `done`.")
    caveats = serializers.SerializerMethodField(help_text="What to know of each task's figures.")

    class Meta:
        model = Submission
        read_only_fields = ["state", "failure", "verified", "hidden_reason"]
        fields = [
            "id",
            "state",
            "failure",
            "created_at",
            "url",
            "uploader",
            "co_authors",
            "edition",
            "version",
            "origin",
            "protocol",
            "settings",
            *OWNERS_FIELDS,
            "verified",
            "hidden_reason",
            "suspects",
            "tasks",
            "caveats",
        ]

    def get_url(self, submission: Submission) -> str:
        return str(self.context["request"].build_absolute_uri(submission.get_absolute_url()))

    def get_tasks(self, submission: Submission) -> dict[str, Summary]:
        return {
            task: {**run.scores.summary(), "passed": None} if run.is_withheld else run.scores.summary()
            for task, run in _scored(submission).items()
        }

    def get_protocol(self, submission: Submission) -> str | None:
        venues = [run.protocol.venue for run in submission.runs.all() if run.played or run.counts is not None]
        return max(venues).key if venues else None

    def get_caveats(self, submission: Submission) -> dict[str, list[str]]:
        return {task: list(map(str, run.caveats)) for task, run in _scored(submission).items()}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # NaN is neither too small nor too large.
        if wrong := [name for name, value in attrs.items() if isinstance(value, float) and math.isnan(value)]:
            raise serializers.ValidationError(dict.fromkeys(wrong, "A valid number is required."))
        return attrs

    def update(self, instance: Submission, validated_data: dict[str, Any]) -> Submission:
        changed = [name for name, value in validated_data.items() if getattr(instance, name) != value]
        for name in changed:
            setattr(instance, name, validated_data[name])
        save_changes(instance, changed)
        return instance


def _scored(submission: Submission) -> dict[str, Run]:
    runs = [] if submission.is_pending else list(submission.runs.all())
    return {run.level_set.task_name: run for run in runs if run.counts is not None}


class CoAuthorSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    accepted = serializers.BooleanField(read_only=True)


class InvitationSerializer(serializers.Serializer[Any]):
    submission = serializers.UUIDField(source="submission_id")
    model = serializers.CharField(source="submission.model")
    uploader = serializers.CharField(source="submission.uploader")


class FilesSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False, help_text="One or more files."
    )
    task = serializers.CharField(required=False, allow_blank=True, help_text="For rows that name no task.")
    id_column = serializers.CharField(required=False, allow_blank=True, help_text="A column or a path.")
    reply_column = serializers.CharField(required=False, allow_blank=True)
    source_model = serializers.CharField(
        required=False, allow_blank=True, help_text="Of several in the files."
    )

    def upload(self, version: EditionVersion) -> Upload:
        return Upload(version, self.validated_data["file"], reading_options(self.validated_data))


class DryRunSerializer(FilesSerializer):
    edition = serializers.CharField()
    submission = serializers.UUIDField(required=False, help_text="An entry of yours to add the files to.")

    def validate_edition(self, slug: str) -> EditionVersion:
        versions = {version.edition.slug: version for version in current_versions()}
        if slug not in versions:
            raise serializers.ValidationError(
                f"There is no edition '{slug}'. This site has {listed(versions)}."
            )
        return versions[slug]


class UploadSerializer(DryRunSerializer, SubmissionSerializer):
    class Meta:
        model = Submission
        fields = ["file", "edition", *OPTION_FIELDS, *OWNERS_FIELDS]

    def entry(self) -> dict[str, Any]:
        return {name: value for name, value in self.validated_data.items() if name in OWNERS_FIELDS}


class MissingLevelSerializer(serializers.Serializer[Any]):
    task = serializers.CharField()
    id = serializers.CharField()


class ResultSerializer(serializers.ModelSerializer[Result]):
    task = serializers.CharField(source="prediction.run.level_set.task_name")
    id = serializers.CharField(source="prediction.level.slug")
    repeat = serializers.IntegerField(source="prediction.repeat")
    state = serializers.ChoiceField(REPLY_STATES, source="prediction.state")
    reply = serializers.CharField(source="prediction.reply", allow_null=True)
    reasoning = serializers.CharField(source="prediction.reasoning", allow_null=True)
    claimed = serializers.BooleanField(source="prediction.claimed", allow_null=True, help_text="By the file.")
    note = serializers.CharField(source="prediction.note")
    input_tokens = serializers.IntegerField(source="effort.input_tokens", allow_null=True)
    output_tokens = serializers.IntegerField(source="effort.output_tokens", allow_null=True)
    steps = serializers.IntegerField(source="effort.steps", allow_null=True)
    invalid_actions = serializers.IntegerField(source="effort.invalid_actions", allow_null=True)
    facets = serializers.DictField(source="prediction.level.facets", child=serializers.CharField())
    answer = serializers.SerializerMethodField(help_text="What was uploaded in place of a reply.")
    errors = serializers.ListField(child=serializers.CharField())  # type: ignore[assignment]

    class Meta:
        model = Result
        fields = [
            *("task", "id", "repeat", "status", "score", "errors", "reason", "detail", "evidence"),
            *("efficiency", "rules_version", "state", "claimed", "note", "reply", "reasoning", "answer"),
            *("input_tokens", "output_tokens", "steps", "invalid_actions", "facets"),
        ]

    @extend_schema_field({"nullable": True})
    def get_answer(self, result: Result) -> Any:
        return storable(result.prediction.answer)
