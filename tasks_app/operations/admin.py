from django.contrib import admin

from tasks_app.common.admin import ReadOnlyAdmin
from tasks_app.operations.models import Heartbeat


@admin.register(Heartbeat)
class HeartbeatAdmin(ReadOnlyAdmin):
    list_display = ["process", "role", "seen_at"]
    ordering = ["-seen_at"]
