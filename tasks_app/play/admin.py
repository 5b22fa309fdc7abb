from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tasks_app.common.admin import ModerationAdmin
from tasks_app.play.models import Attempt, FaultReport, Pool


@admin.register(Attempt)
class AttemptAdmin(ModerationAdmin):
    list_display = ["started_at", "player", "level_set", "mode", "ending", "status", "exclusion"]
    list_filter = ["mode", "player__pool", "ending", "exclusion"]
    list_select_related = ["player__user", "level_set__edition"]
    readonly_fields = ["player", "level", "mode", "ending", "status", "reason", "duration"]
    fields = [*readonly_fields, "exclusion"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        """A study's attempts are for its owner alone."""
        return super().get_queryset(request).exclude(player__pool=Pool.STUDY)


@admin.register(FaultReport)
class FaultReportAdmin(ModerationAdmin):
    list_display = ["level", "text", "created_at", "dealt_with"]
    list_editable = ["dealt_with"]
    list_filter = ["dealt_with"]
    readonly_fields = ["level", "player", "text"]
