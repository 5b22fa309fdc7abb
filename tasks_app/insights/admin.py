from django.contrib import admin

from tasks_app.common.admin import ModerationAdmin
from tasks_app.insights.models import FrozenTable


@admin.register(FrozenTable)
class FrozenTableAdmin(ModerationAdmin):
    list_display = ["id", "maker", "version", "created_at"]
    list_select_related = ["maker", "version__edition"]
    readonly_fields = ["maker", "version", "figures", "anonymous", "created_at"]
