from django.contrib import admin

from tasks_app.catalog.models import Edition, LevelSet
from tasks_app.common.admin import ModerationAdmin, ReadOnlyAdmin


@admin.register(Edition)
class EditionAdmin(ModerationAdmin):
    list_display = ["title", "slug", "benchmark_slug", "version", "sealed"]
    readonly_fields = ["slug", "benchmark_slug", "version", "sealed"]


@admin.register(LevelSet)
class LevelSetAdmin(ReadOnlyAdmin):
    list_display = [
        "task_name",
        "edition",
        "last_version",
        "level_count",
        "ranked_count",
        "source",
        "verified",
    ]
    list_filter = ["edition"]
