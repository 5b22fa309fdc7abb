from django.contrib import admin

from benchmark_site.operations.models import Heartbeat
from tasks_app.common.admin import ReadOnlyAdmin


@admin.register(Heartbeat)
class HeartbeatAdmin(ReadOnlyAdmin):
    list_display = ["process", "role", "seen_at"]
    ordering = ["-seen_at"]
