from typing import Any

from rest_framework import serializers

from scoring import SceneEpisode, Status
from scoring.core.values import Record, storable
from tasks_app.catalog.media import with_media
from tasks_app.play.models import Attempt
from tasks_app.schematic.episodes import entry_of
from tasks_app.schematic.models import Entry

LONGEST_ACTION = 200


class ResetSerializer(serializers.Serializer[Record]):
    edition = serializers.CharField()
    task = serializers.CharField()
    id = serializers.CharField(help_text="The level's id.")
    model = serializers.CharField(
        max_length=100, required=False, help_text="With a token, the episode counts for this model of yours."
    )


class ModelText(serializers.CharField):
    """Whatever a model wrote, even nothing or a NUL: the observation says if it does not parse."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, allow_blank=True, **options)
        self.validators = []


class StepSerializer(serializers.Serializer[Record]):
    action = ModelText(help_text="A unified action, such as Move(forward, large).")
    reply = ModelText(help_text="Instead of an action: a model's whole reply, in which we find it.")
    agent = serializers.IntegerField(min_value=1, max_value=2, required=False, allow_null=True)
    step = serializers.IntegerField(
        min_value=0, required=False, help_text="How many actions were sent before. It makes a retry harmless."
    )

    def validate(self, fields: Record) -> Record:
        if ("action" in fields) == ("reply" in fields):
            raise serializers.ValidationError("Send either 'action' or 'reply'.")
        return fields

    def item(self, attempt: Attempt) -> object:
        """The step as the episode's log holds it."""
        fields = self.validated_data
        episode = attempt.level.problem.start()
        action = fields["action"] if "action" in fields else episode.action_in(fields["reply"])
        action = action[:LONGEST_ACTION] if isinstance(action, str) else action
        return {"agent": fields["agent"], "action": action} if fields.get("agent") else action


class AgentSerializer(serializers.Serializer[Record]):
    agent = serializers.IntegerField(
        min_value=1, max_value=2, required=False, help_text="Whose view. By default, that of the next to act."
    )


class EpisodePromptSerializer(serializers.Serializer[Record]):
    system = serializers.CharField()
    user = serializers.CharField()


class LastActionSerializer(serializers.Serializer[Record]):
    agent = serializers.IntegerField()
    action = serializers.CharField()
    taken = serializers.BooleanField(help_text="False if it did not parse or was out of turn, which is free.")
    failure = serializers.CharField(allow_null=True, help_text="Why it changed nothing.")


class EpisodeVerdictSerializer(serializers.Serializer[Record]):
    status = serializers.CharField(help_text=f"One of {', '.join(Status)}.")
    score = serializers.FloatField()
    reason = serializers.CharField()


class ObservationSerializer(serializers.Serializer[Record]):
    """Describes what `observation` gives."""

    id = serializers.UUIDField(help_text="The episode's.")
    entry = serializers.UUIDField(allow_null=True, help_text="Null for practice.")
    counted = serializers.BooleanField(help_text="Whether it bears on the schematic board.")
    instruction = serializers.CharField()
    prompt = EpisodePromptSerializer()
    report = serializers.CharField(help_text="What to tell a model at this step, beside the frame.")
    history = serializers.IntegerField(help_text="How many earlier turns a model is usually shown.")
    played_as = serializers.DictField(help_text="The episode's `protocol` and `reach`.")
    frame = serializers.CharField(help_text="What the agent sees, as a data: URL.")
    step = serializers.IntegerField(help_text="How many actions have been sent.")
    last = LastActionSerializer(allow_null=True)
    steps_used = serializers.IntegerField()
    budget = serializers.IntegerField()
    agent = serializers.IntegerField(help_text="Whose view this is.")
    may_act = serializers.ListField(child=serializers.IntegerField())
    held = serializers.ListField(child=serializers.CharField())
    moves = serializers.ListField(child=serializers.DictField(), help_text="Each has a label and an action.")
    objects = serializers.ListField(
        child=serializers.DictField(), help_text="What is in reach, each with the choices that would work."
    )
    ended = serializers.BooleanField()
    verdict = EpisodeVerdictSerializer(required=False, help_text="Once ended, unless the edition is sealed.")
    answer = serializers.DictField(required=False, help_text="Likewise: the episode as an upload holds it.")


def observation(attempt: Attempt, agent: int | None = None) -> Record:
    level, entry = attempt.level, entry_of(attempt)
    problem = with_media(level.problem, level)
    episode = problem.start().play(attempt.log)
    seen = episode.observe(agent=agent) if isinstance(episode, SceneEpisode) else episode.observe()
    told = {
        "id": attempt.pk,
        "entry": entry.pk if entry else None,
        "counted": bool(entry) and level.for_baseline,
        "instruction": problem.page.headline,
        "step": len(attempt.log),
        **episode.as_record(seen),
        "ended": attempt.is_finished,
    }
    if attempt.is_finished and not attempt.level_set.edition.sealed:
        verdict = problem.judge(episode.answer)
        told["verdict"] = {"status": verdict.status, "score": verdict.score, "reason": verdict.reason}
        told["answer"] = storable(episode.answer)
    return told


class SchematicEntrySerializer(serializers.ModelSerializer[Entry]):
    edition = serializers.CharField(source="edition.slug", read_only=True)
    uploader = serializers.CharField(source="owner.username", read_only=True)
    url = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Entry
        fields = ["id", "edition", "model", "uploader", "visibility", "hidden_reason", "url"]
        read_only_fields = ["model", "hidden_reason"]
