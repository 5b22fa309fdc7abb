from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django import forms
from django.db import transaction

from scoring.core.values import counted
from tasks_app.accounts.models import User
from tasks_app.catalog.models import LevelSet
from tasks_app.catalog.selectors import current_versions
from tasks_app.play.assignment import baseline_levels
from tasks_app.studies.design import Part, Plan, draw_parts, warm_up_level
from tasks_app.studies.models import MAX_ID_LENGTH, Study

if TYPE_CHECKING:
    _ModelForm = forms.ModelForm[Study]
else:
    _ModelForm = forms.ModelForm

USUAL_LEVEL_COUNT = 50


class PlanForm(_ModelForm):
    """The choices that decide what a study can measure."""

    level_sets = forms.ModelMultipleChoiceField(
        LevelSet.objects.none(), label="Tasks", widget=forms.CheckboxSelectMultiple
    )
    level_count = forms.IntegerField(label="Levels in the study", min_value=1, help_text="Of each task.")

    class Meta:
        model = Study
        fields = ["level_sets", "level_count", "levels_each", "cap", "seconds_each", "seed", "warms_up"]
        help_texts = {"levels_each": "Of each task."}

    def __init__(self, *args: Any, owner: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.owner = owner
        self.parts: list[Part] = []
        sizes = {
            level_set: size
            for version in current_versions()
            if owner.is_staff or not version.edition.sealed  # a study's owner sees single verdicts
            for level_set in version.tasks
            if level_set.task.play and (size := baseline_levels(level_set).count())
        }
        tasks: Any = self.fields["level_sets"]
        tasks.queryset = LevelSet.objects.filter(pk__in=[each.pk for each in sizes]).order_by("pk")
        groups = defaultdict(list)
        for each, size in sizes.items():
            groups[str(each.edition)].append((each.pk, f"{each.task.title} ({size})"))
        tasks.choices = list(groups.items())
        if first := next(iter(sizes), None):
            count = min(USUAL_LEVEL_COUNT, max(sizes[first] - 1, 1))
            each_plays = min(self.instance.levels_each, count)
            self.initial.update(
                level_sets=[first.pk], level_count=count, levels_each=each_plays, warms_up=True
            )

    def clean(self) -> None:
        chosen = self.cleaned_data
        count, each = chosen.get("level_count"), chosen.get("levels_each")
        if count and each and each > count:
            self.add_error("levels_each", f"Nobody plays a level twice, and the study has only {count}.")
        if not (count and "level_sets" in chosen and "seed" in chosen):
            return
        self.parts = draw_parts(chosen["level_sets"], count, chosen["seed"])
        for level_set, levels in self.parts:
            title = level_set.task.title
            if len(levels) < count:
                self.add_error("level_count", f"{title} has only {counted(len(levels), 'level')} to give.")
            elif chosen.get("warms_up") and not warm_up_level(level_set, self.parts):
                self.add_error("level_count", f"That leaves {title} no level to warm up on.")

    def task_groups(self) -> list[Any]:
        """The tasks' check boxes, by edition."""
        widget: Any = self.fields["level_sets"].widget
        return list(widget.optgroups("level_sets", widget.format_value(self["level_sets"].value())))

    def plan(self) -> Plan:
        return Plan(self.instance, self.parts)


class StudyForm(PlanForm):
    class Meta(PlanForm.Meta):
        fields = [
            *PlanForm.Meta.fields,
            "gives_feedback",
            "title",
            "consent_text",
            "completion_code",
            "return_url",
        ]
        widgets = {"consent_text": forms.Textarea({"rows": 8})}
        field_classes = {"return_url": partial(forms.URLField, assume_scheme="https")}

    @transaction.atomic
    def create(self, pk: UUID) -> Study:
        """Make the study, unless the first post of a double click has just made it under this key."""
        study = self.instance
        User.objects.select_for_update(no_key=True).get(pk=study.owner_id)
        if made := Study.objects.filter(pk=pk).first():
            return made
        study.pk, study.levels_in_all = pk, len(self.parts) * study.levels_each
        study.gives_feedback &= not any(part.level_set.edition.sealed for part in self.parts)
        study.save()
        study.levels.set([level for part in self.parts for level in part.levels])
        return study


class CapForm(_ModelForm):
    class Meta:
        model = Study
        fields = ["cap"]


class IdForm(forms.Form):
    participant = forms.RegexField(
        r"^[A-Za-z0-9][A-Za-z0-9_.@+-]*\Z",
        strip=True,
        max_length=MAX_ID_LENGTH,
        label="Your participant id",
        help_text="Your Prolific id, or the one that the researcher gave you.",
        error_messages={"invalid": "An id starts with a letter or digit, and holds only those and _ . @ + -"},
    )
