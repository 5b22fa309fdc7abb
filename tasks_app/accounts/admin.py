from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from tasks_app.accounts.models import ApiToken, User
from tasks_app.common.admin import ModerationAdmin

admin.site.register(User, UserAdmin)


@admin.register(ApiToken)
class ApiTokenAdmin(ModerationAdmin):
    list_display = ["name", "user", "ending", "created_at", "last_used_at"]
    readonly_fields = ["user", "ending", "created_at", "last_used_at"]
    search_fields = ["user__username"]
