from typing import TYPE_CHECKING, Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

import scoring
from tasks_app.catalog.selectors import current_versions
from tasks_app.submissions.models import Submission
from tasks_app.submissions.models.submissions import DEFAULT_REACH

if TYPE_CHECKING:
    _ModelForm = forms.ModelForm[Submission]
else:
    _ModelForm = forms.ModelForm

ENTRY_FIELDS = [
    "model",
    "organisation",
    "link",
    "notes",
    "tools",
    "token_limit",
    "visual_input",
    "reach",
    "declared_complete",
    "visibility",
]


class EntryForm(_ModelForm):
    """What an owner says of an entry, and may change later."""

    link = forms.URLField(required=False, assume_scheme="https", max_length=200, help_text="A paper or code.")

    class Meta:
        model = Submission
        fields = ENTRY_FIELDS
        widgets = {"notes": forms.Textarea({"rows": 3}), "visibility": forms.RadioSelect}

    def clean_reach(self) -> float:
        reach: float | None = self.cleaned_data["reach"]
        return DEFAULT_REACH if reach is None else reach


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[Any]]":
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


class UploadForm(EntryForm):
    file = ManyFilesField(label="Prediction files", allow_empty_file=True)
    edition = forms.ChoiceField()
    task = forms.ChoiceField(required=False, help_text="For lines that do not name their own.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.versions = {version.edition.slug: version for version in current_versions()}
        loaded = {level_set.task_name for version in self.versions.values() for level_set in version.tasks}
        self.fields["edition"].choices = [  # type: ignore[attr-defined]
            (slug, version.edition.title) for slug, version in self.versions.items()
        ]
        self.fields["task"].choices = [  # type: ignore[attr-defined]
            ("", "Tell from the file"),
            *((name, name) for name in scoring.TASKS if name in loaded),
        ]

    def problems(self) -> list[scoring.Problem]:
        return [scoring.Problem(f"{field.label}: {error}") for field in self for error in field.errors] + [
            scoring.Problem(str(error)) for error in self.non_field_errors()
        ]
