"""What staff do about faults: read the reports, look at the level and its attempts, and withdraw it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from tasks_app.catalog.models import Level
from tasks_app.common.admin import ModerationAdmin
from tasks_app.common.formatting import svg
from tasks_app.play.models import Attempt, FaultReport, Pool
from tasks_app.submissions.withdrawals import check_withdrawal, set_withdrawn

STYLES = {"all": ["css/admin.css"]}


def _name(level: Level) -> str:
    """An id alone is not enough, as tasks share them."""
    return f"{level.level_set.edition}, {level.level_set.task.title}, {level.slug}"


def _picture(level: Level) -> str:
    return format_html(
        '<a class="level-picture" href="{}" aria-label="The level’s page">{}</a>',
        level.get_absolute_url(),
        svg(level.cover()) or "Its page",
    )


@admin.register(Attempt)
class AttemptAdmin(ModerationAdmin):
    list_display = ["started_at", "player", "level_set", "level", "mode", "ending", "status", "exclusion"]
    list_filter = ["mode", "ending", "exclusion", "level_set__task_name"]
    list_select_related = ["player__user", "level_set__edition", "level"]
    search_fields = ["level__slug", "level_set__task_name", "level_set__edition__slug"]
    search_help_text = "A level’s id, task or edition."
    readonly_fields = ["player", "level_set", "level", "mode", "ending", "status", "reason", "duration"]
    fields = [*readonly_fields, "exclusion"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        """A study's attempts are for its owner alone."""
        return super().get_queryset(request).exclude(player__pool=Pool.STUDY)


@admin.register(FaultReport)
class FaultReportAdmin(ModerationAdmin):
    list_display = ["created_at", "picture", "about", "text", "dealt_with"]
    list_editable = ["dealt_with"]
    list_filter = ["dealt_with"]
    list_per_page = 25
    list_select_related = ["level__level_set__edition"]
    search_fields = ["level__slug", "text"]
    readonly_fields = ["picture", "about", "text"]
    fields = [*readonly_fields, "dealt_with"]

    class Media:
        css = STYLES

    def picture(self, report: FaultReport) -> str:
        return _picture(report.level)

    @admin.display(description="level")
    def about(self, report: FaultReport) -> str:
        level = report.level
        return format_html(
            '<a href="{}">{}</a><br><a href="{}">{}</a>',
            level.get_absolute_url(),
            _name(level),
            reverse("admin:catalog_level_change", args=[level.pk]),
            "Withdrawn: restore it" if level.withdrawn_reason else "Withdraw it",
        )


class WithdrawalForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_withdrawn_reason(self) -> str:
        if reason := str(self.cleaned_data["withdrawn_reason"]):
            check_withdrawal(self.instance)
        return reason


@admin.register(Level)
class LevelAdmin(ModerationAdmin):
    form = WithdrawalForm
    list_display = ["slug", "level_set", "headline", "withdrawn_reason"]
    list_filter = [
        ("withdrawn_reason", admin.EmptyFieldListFilter),
        "level_set__edition",
        "level_set__task_name",
    ]
    list_select_related = ["level_set__edition"]
    ordering = ["level_set", "position"]
    search_fields = ["slug", "headline"]
    readonly_fields = ["name", "picture", "headline", "reported", "played"]
    fields = [*readonly_fields, "withdrawn_reason"]

    class Media:
        css = STYLES

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Level, form: Any, change: bool) -> None:
        set_withdrawn(obj, obj.withdrawn_reason)
        if obj.withdrawn_reason:
            obj.reports.update(dealt_with=True)

    @admin.display(description="level")
    def name(self, level: Level) -> str:
        return format_html('<a href="{}">{}</a>', level.get_absolute_url(), _name(level))

    def picture(self, level: Level) -> str:
        return _picture(level)

    @admin.display(description="reports")
    def reported(self, level: Level) -> str:
        return format_html_join("", "<p>{}</p>", level.reports.values_list("text")) or "None"

    @admin.display(description="attempts")
    def played(self, level: Level) -> str:
        url = reverse("admin:play_attempt_changelist", query={"level__id__exact": level.pk})
        return format_html('<a href="{}">Volunteers’ attempts at this level</a>', url)
