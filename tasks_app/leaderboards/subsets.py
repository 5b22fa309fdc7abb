"""Naming a subset of an edition's levels, from a list of ids or from the levels of an entry."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from scoring import InputError
from scoring.core.verdict import ReplyState
from spatial_arena.selection import named_levels
from tasks_app.accounts.authentication import SignedInRequest
from tasks_app.accounts.models import User
from tasks_app.catalog.models import EditionVersion, Subset
from tasks_app.catalog.selectors import find_version
from tasks_app.submissions.models import Prediction, Submission

MAX_SUBSETS = 200
PROBLEMS_SHOWN = 5


class SubsetForm(forms.Form):
    name = forms.CharField(max_length=60)
    ids = forms.CharField(
        label="Levels",
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text="An id on each line. Where tasks share an id, put the name of the one you mean before it.",
    )
    entry = forms.ModelChoiceField(
        Submission.objects.none(), label="Or the levels that one of your entries answered", required=False
    )

    def __init__(self, *args: Any, version: EditionVersion, maker: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.version, self.maker = version, maker
        entry: Any = self.fields["entry"]
        entry.queryset = maker.submissions.filter(version__edition=version.edition)
        entry.label_from_instance = lambda each: f"{each.model}, {each.created_at:%-d %b %Y, %H:%M}"

    def clean(self) -> None:
        text, entry = self.cleaned_data.get("ids"), self.cleaned_data.get("entry")
        if bool(text) == bool(entry):
            raise forms.ValidationError("Give either a list of levels or an entry.")
        if self.maker.subsets.count() >= MAX_SUBSETS:
            raise forms.ValidationError(f"You have named {MAX_SUBSETS} subsets, which is the limit.")
        named = self._listed(text) if text else _answered_by(self.cleaned_data["entry"])
        self.chosen: dict[str, list[str]] = defaultdict(list)
        for level_set in self.version.tasks:
            for slug in level_set.ranked_facets:
                if {(level_set.task_name, slug), ("", slug)} & named:
                    self.chosen[level_set.task_name].append(slug)
        if not self.chosen:
            raise forms.ValidationError("None of these levels is ranked.")

    def _listed(self, text: str) -> set[tuple[str, str]]:
        levels = {
            each.task_name: dict.fromkeys(each.levels.values_list("slug", flat=True))
            for each in self.version.tasks
        }
        try:
            return named_levels(text, "", levels)
        except InputError as error:
            raise forms.ValidationError(
                {"ids": [str(each) for each in error.problems[:PROBLEMS_SHOWN]]}
            ) from None

    def save(self) -> Subset:
        """A double click gives the same subset."""
        named = {"name": self.cleaned_data["name"], "edition": self.version.edition, "ids": self.chosen}
        return self.maker.subsets.filter(**named).first() or self.maker.subsets.create(**named)


def _answered_by(entry: Submission) -> set[tuple[str, str]]:
    answers = Prediction.objects.filter(run__submission=entry).exclude(state=ReplyState.ERROR)
    return set(answers.values_list("run__level_set__task_name", "level__slug"))


@login_required
def new(request: SignedInRequest, edition: str) -> HttpResponse:
    version = find_version(edition)
    if version.edition.sealed:
        raise Http404("A sealed edition has no subsets.")
    form = SubsetForm(request.POST or None, initial=request.GET.dict(), version=version, maker=request.user)
    if form.is_valid():
        return redirect(form.save())
    context = {
        "form": form,
        "version": version,
        "subsets": request.user.subsets.filter(edition=version.edition),
    }
    return render(request, "leaderboards/subsets.html", context)
