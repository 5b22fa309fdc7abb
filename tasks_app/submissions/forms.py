from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

import scoring
from scoring.predictions import Options
from tasks_app.catalog.models import EditionVersion
from tasks_app.catalog.selectors import current_versions
from tasks_app.submissions.models import Submission
from tasks_app.submissions.models.submissions import DEFAULT_REACH
from tasks_app.submissions.uploads import Upload, upload_to_any

if TYPE_CHECKING:
    _ModelForm = forms.ModelForm[Submission]
else:
    _ModelForm = forms.ModelForm

OPTION_FIELDS = ["task", "id_column", "reply_column", "source_model"]
ENTRY_FIELDS = [
    "model",
    "organisation",
    "link",
    "notes",
    "tools",
    "token_limit",
    "visual_input",
    "reach",
    "input_price",
    "output_price",
    "declared_complete",
    "visibility",
]


class EntryForm(_ModelForm):
    """What an owner says of an entry."""

    link = forms.URLField(required=False, assume_scheme="https", max_length=200, help_text="A paper or code.")

    class Meta:
        model = Submission
        fields = ENTRY_FIELDS
        widgets = {"notes": forms.Textarea({"rows": 3}), "visibility": forms.RadioSelect}

    def clean_reach(self) -> float:
        reach: float | None = self.cleaned_data["reach"]
        return DEFAULT_REACH if reach is None else reach


class EditForm(EntryForm):
    """It changes only what its user changed, so that a form left open undoes nothing done since."""

    class Meta(EntryForm.Meta):
        fields = [name for name in ENTRY_FIELDS if name != "visibility"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[Any]]":
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


class FilesForm(forms.Form):
    """Files, and what their reader cannot tell by itself."""

    file = ManyFilesField(label="Prediction files", allow_empty_file=True)
    task = forms.ChoiceField(required=False, help_text="For rows that do not name their own.")
    id_column = forms.CharField(required=False, strip=False)
    reply_column = forms.CharField(required=False, strip=False)
    source_model = forms.CharField(required=False)

    @property
    def is_dry_run(self) -> bool:
        return "dry_run" in self.data

    def offer_tasks(self, versions: Iterable[EditionVersion]) -> None:
        loaded = {level_set.task_name for version in versions for level_set in version.tasks}
        self.fields["task"].choices = [  # type: ignore[attr-defined]
            ("", "Tell from the file"),
            *((name, name) for name in scoring.TASKS if name in loaded),
        ]

    def options(self) -> Options:
        return reading_options(self.cleaned_data)

    def problems(self) -> list[scoring.Problem]:
        messages = [f"{field.label}: {error}" for field in self for error in field.errors]
        return [scoring.Problem(str(message)) for message in [*messages, *self.non_field_errors()]]


class UploadForm(EntryForm, FilesForm):
    edition = forms.ChoiceField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.versions = {version.edition.slug: version for version in current_versions()}
        self.fields["edition"].choices = [  # type: ignore[attr-defined]
            ("", "Tell from the file"),
            *((slug, version.edition.title) for slug, version in self.versions.items()),
        ]
        self.fields["model"].required = not self.is_dry_run
        self.offer_tasks(self.versions.values())

    def clean_edition(self) -> str:
        if not self.versions:
            raise forms.ValidationError("This site has no levels yet.")
        slug: str = self.cleaned_data["edition"]
        return slug

    def upload(self) -> Upload:
        slug = self.cleaned_data["edition"]
        if slug:
            return Upload(self.versions[slug], self.cleaned_data["file"], self.options())
        return upload_to_any([*self.versions.values()], self.cleaned_data["file"], self.options())


def reading_options(fields: Mapping[str, Any]) -> Options:
    """From a form's or a serializer's cleaned fields."""
    task, id_column, reply_column, model = (fields.get(name) or None for name in OPTION_FIELDS)
    return Options(task=task, id_column=id_column, reply_column=reply_column, model=model)
