from typing import Any

from django import forms

import scoring
from scoring.core.episode import Shown
from scoring.datasets.subsets import LITE
from spatial_arena.selection import Selection
from spatial_arena.settings import Settings
from tasks_app.catalog.selectors import current_versions
from tasks_app.hosted import evaluations
from tasks_app.hosted.models import MAX_CONCURRENCY, Evaluation, Server
from tasks_app.submissions.models import Submission
from tasks_app.submissions.models.submissions import MAX_PRICE

MAX_CAP = 10**15


class StartForm(forms.Form):
    """It offers the endpoints that the operator has named, and takes no address or key."""

    server = forms.ModelChoiceField(Server.objects.all(), label="Endpoint", empty_label=None)
    model = forms.CharField(max_length=100, help_text="As its provider names it.")
    name = forms.CharField(label="Name on boards", max_length=100, required=False, help_text="Optional.")
    levels = forms.ChoiceField()
    subset = forms.ChoiceField(choices=[("", "All levels"), (LITE, "Lite")], required=False)
    shown = forms.ChoiceField(label="Pictures", choices=[(each.value, each.capitalize()) for each in Shown])
    max_tokens = forms.IntegerField(
        label="Most tokens in a reply", min_value=1, max_value=10**7, required=False, help_text="Optional."
    )
    temperature = forms.FloatField(min_value=0, required=False, help_text="If empty, the provider’s own.")
    max_total_tokens = forms.IntegerField(
        label="Token cap", min_value=1, max_value=MAX_CAP, help_text="In and out. It pauses there."
    )
    concurrency = forms.IntegerField(
        label="Requests at a time", min_value=1, max_value=MAX_CONCURRENCY, initial=4
    )
    input_price = forms.FloatField(
        label="Price in",
        min_value=0,
        max_value=MAX_PRICE,
        required=False,
        help_text="Dollars a million tokens.",
    )
    output_price = forms.FloatField(
        label="Price out", min_value=0, max_value=MAX_PRICE, required=False, help_text="Likewise. Optional."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._versions = {version.edition.slug: version for version in current_versions()}
        self.fields["levels"].choices = [  # type: ignore[attr-defined]
            (
                version.edition.title,
                [(f"{slug}/", f"{version.edition}: every task")]
                + [
                    (f"{slug}/{each.task_name}", f"{version.edition}: {each.task.title}")
                    for each in version.tasks
                ],
            )
            for slug, version in self._versions.items()
        ]

    def start(self) -> Evaluation | None:
        """None if the run is refused, and then the form says why."""
        if not self.is_valid():
            return None
        given = self.cleaned_data
        slug, task = given["levels"].split("/")
        settings = Settings(
            shown=Shown(given["shown"]),
            **{name: given[name] for name in ("model", "max_tokens", "temperature")},
        )
        entry = Submission(version=self._versions[slug], model=given["name"] or given["model"])
        entry.input_price, entry.output_price = given["input_price"], given["output_price"]
        limits = {name: given[name] for name in ("server", "concurrency", "max_total_tokens")}
        try:
            selection = Selection(given["subset"] or None)
            levels = evaluations.choose_levels(
                entry.version, [task] if task else [], selection, settings.shown
            )
            return evaluations.start(entry, Evaluation(**limits), settings, levels)
        except scoring.InputError as error:
            self.add_error(None, str(error))
            return None


class ContinueForm(forms.Form):
    max_total_tokens = forms.IntegerField(min_value=1, max_value=MAX_CAP, required=False)
