from typing import TYPE_CHECKING, Any

from django import forms
from django.db import transaction

from tasks_app.accounts.models import User
from tasks_app.catalog.selectors import current_versions
from tasks_app.play.assignment import baseline_levels
from tasks_app.studies.design import Plan, draw_levels
from tasks_app.studies.models import MAX_ID_LENGTH, Study

if TYPE_CHECKING:
    _ModelForm = forms.ModelForm[Study]
else:
    _ModelForm = forms.ModelForm

USUAL_LEVEL_COUNT = 50


class PlanForm(_ModelForm):
    """The choices that decide what a study can measure."""

    level_count = forms.IntegerField(label="Levels in the study", min_value=1)

    class Meta:
        model = Study
        fields = ["level_set", "level_count", "levels_each", "cap", "seconds_each", "seed"]

    def __init__(self, *args: Any, owner: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.owner = owner
        self.sizes = {
            level_set: size
            for version in current_versions()
            if owner.is_staff or not version.edition.sealed  # a study's owner sees single verdicts
            for level_set in version.tasks
            if level_set.task.play and (size := baseline_levels(level_set).count())
        }
        task: Any = self.fields["level_set"]
        task.queryset = task.queryset.filter(pk__in=[level_set.pk for level_set in self.sizes])
        task.choices = [
            (each.pk, f"{each.edition}: {each.task.title} ({size} levels)")
            for each, size in self.sizes.items()
        ]
        if first := next(iter(self.sizes), None):
            self.initial.update(level_set=first.pk, level_count=min(USUAL_LEVEL_COUNT, self.sizes[first]))

    def clean(self) -> None:
        level_set, count, each = map(self.cleaned_data.get, ("level_set", "level_count", "levels_each"))
        if level_set and count and count > self.sizes[level_set]:
            self.add_error("level_count", f"This task has only {self.sizes[level_set]} levels that count.")
        if count and each and each > count:
            self.add_error("levels_each", f"Nobody plays a level twice, and the study has only {count}.")

    def plan(self) -> Plan:
        study = self.instance
        levels = draw_levels(study.level_set, self.cleaned_data["level_count"], study.seed)
        return Plan(study.level_set, levels, study.cap, study.levels_each, study.seconds_each)


class StudyForm(PlanForm):
    class Meta(PlanForm.Meta):
        fields = [*PlanForm.Meta.fields, "gives_feedback", "title", "consent_text", "completion_code"]
        widgets = {"consent_text": forms.Textarea({"rows": 8})}

    @transaction.atomic
    def create(self) -> Study:
        self.instance.gives_feedback &= not self.instance.level_set.edition.sealed
        study = self.save()
        study.levels.set(self.plan().levels)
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
        help_text="Your Prolific or MTurk id, or the one that the researcher gave you.",
        error_messages={"invalid": "An id starts with a letter or digit, and holds only those and _ . @ + -"},
    )
