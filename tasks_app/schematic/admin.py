from django.contrib import admin

from tasks_app.common.admin import ModerationAdmin
from tasks_app.schematic.models import Entry


@admin.register(Entry)
class EntryAdmin(ModerationAdmin):
    list_display = ["model", "owner", "edition", "visibility", "hidden_reason", "created_at"]
    list_filter = ["edition", "visibility"]
    search_fields = ["model", "owner__username"]
    fields = ["model", "owner", "edition", "visibility", "hidden_reason"]
    readonly_fields = ["model", "owner", "edition", "visibility"]
