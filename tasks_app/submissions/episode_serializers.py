"""The messages of the step API."""

from typing import Any

from rest_framework import serializers

from scoring import SceneEpisode, Status
from scoring.core.values import Record, storable
from spatial_arena.asking import OBSERVED
from tasks_app.submissions.episodes import in_play
from tasks_app.submissions.models import Episode, Turn
from tasks_app.submissions.models.results import REPLY_STATES

LONGEST_ACTION = 200
MAX_TOKENS = 10**9


class ResetSerializer(serializers.Serializer[Record]):
    edition = serializers.CharField()
    task = serializers.CharField()
    id = serializers.CharField(help_text="The level's id.")
    model = serializers.CharField(
        max_length=100, required=False, help_text="With a token, the episode counts for this model of yours."
    )
    settings = serializers.DictField(required=False, help_text="How the model is run, for its entry.")


class ModelText(serializers.CharField):
    """Whatever a model wrote, even nothing or a NUL: the observation says if it does not parse."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, allow_blank=True, trim_whitespace=False, **options)
        self.validators = []


class StepSerializer(serializers.Serializer[Record]):
    action = ModelText(help_text="A unified action, such as Move(forward, large).")
    reply = ModelText(help_text="Instead of an action: a model's whole reply, in which we find it.")
    reasoning = ModelText(help_text="For the transcript, as are the next three.")
    state = serializers.ChoiceField(REPLY_STATES, required=False, help_text="How the reply ended.")
    input_tokens = serializers.IntegerField(min_value=0, max_value=MAX_TOKENS, required=False)
    output_tokens = serializers.IntegerField(min_value=0, max_value=MAX_TOKENS, required=False)
    served_model = serializers.CharField(
        max_length=100, required=False, help_text="For the entry's settings."
    )
    pictures = serializers.CharField(max_length=100, required=False, help_text="Likewise: what it was sent.")
    agent = serializers.IntegerField(min_value=1, max_value=2, required=False, allow_null=True)
    step = serializers.IntegerField(
        min_value=0, required=False, help_text="How many actions were sent before. It makes a retry harmless."
    )

    def validate(self, fields: Record) -> Record:
        if ("action" in fields) == ("reply" in fields):
            raise serializers.ValidationError("Send either 'action' or 'reply'.")
        return fields

    @property
    def observed(self) -> Record:
        return {name: value for name, value in self.validated_data.items() if name in OBSERVED}

    def turn(self, episode: Episode) -> Turn:
        fields = {name: value for name, value in self.validated_data.items() if name not in OBSERVED}
        agent, _ = fields.pop("agent", None), fields.pop("step", None)
        turn = Turn(**fields)
        if turn.reply is not None:
            with in_play(episode) as state:
                turn.action = state.action_in(turn.reply)
        if isinstance(turn.action, str):
            turn.action = turn.action.strip()[:LONGEST_ACTION]
        if agent:
            turn.action = {"agent": agent, "action": turn.action}
        return turn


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
    entry = serializers.UUIDField(allow_null=True, help_text="The submission's id. Null for practice.")
    counted = serializers.BooleanField(help_text="Whether it bears on its task's board.")
    instruction = serializers.CharField()
    prompt = EpisodePromptSerializer()
    report = serializers.CharField(help_text="What to tell a model at this step, beside the frame.")
    history = serializers.IntegerField(help_text="How many earlier turns a model is usually shown.")
    played_as = serializers.DictField(help_text="The episode's `protocol` and `reach`.")
    frame = serializers.CharField(help_text="What the agent sees, as a data: URL.")
    pictures = serializers.CharField(help_text="What kind of picture the frame is.")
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


def observation(episode: Episode, agent: int | None = None) -> Record:
    level, run = episode.level, episode.run
    with in_play(episode) as state:
        seen = state.observe(agent=agent) if isinstance(state, SceneEpisode) else state.observe()
        told = {
            "id": episode.pk,
            "entry": run.submission_id if run else None,
            "counted": bool(run) and level.is_fair,
            "instruction": level.headline,
            "step": len(state.steps),
            **state.as_record(seen),
        }
        if (verdict := state.verdict) and not level.level_set.edition.sealed:
            told["verdict"] = {"status": verdict.status, "score": verdict.score, "reason": verdict.reason}
            told["answer"] = storable(state.answer)
    return told
