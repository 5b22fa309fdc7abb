from django.contrib import admin
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from tasks_app.catalog.models import Edition, LevelSet, Subset
from tasks_app.common.admin import ModerationAdmin, ReadOnlyAdmin, WholeDeletionAdmin


@admin.register(Edition)
class EditionAdmin(WholeDeletionAdmin, ModerationAdmin):
    """An edition can be deleted, with its baselines and play, until a user's own work rests on it."""

    list_display = ["title", "slug", "benchmark_slug", "version", "sealed"]
    readonly_fields = ["slug", "benchmark_slug", "version", "sealed"]

    def goes_with(self, obj: Edition) -> dict[str, int]:
        return {
            "levels": _count(obj, "level_sets__levels"),
            "built-in baselines": _count(obj, "versions__submissions"),
            "attempts": _count(obj, "level_sets__attempts"),
        }

    def protected_by(self, obj: Edition) -> dict[str, int]:
        return {
            "submissions": _count(obj, "versions__submissions__owner"),  # a baseline has no owner
            "studies": _count(obj, "level_sets__levels__studies", distinct=True),
            "frozen tables": _count(obj, "versions__frozen_tables"),
        }

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: Edition) -> None:
        for version in obj.versions.all():
            version.submissions.filter(owner=None).delete()
        for level_set in obj.level_sets.all():
            level_set.attempts.all().delete()
        obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Edition]) -> None:
        for edition in queryset:
            self.delete_model(request, edition)


def _count(edition: Edition, path: str, *, distinct: bool = False) -> int:
    return int(Edition.objects.filter(pk=edition.pk).aggregate(count=Count(path, distinct=distinct))["count"])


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


@admin.register(Subset)
class SubsetAdmin(ModerationAdmin):
    list_display = ["name", "edition", "maker", "created_at"]
    readonly_fields = ["edition", "maker", "ids"]
