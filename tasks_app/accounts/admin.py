from django.contrib import admin
from django.contrib.auth import admin as auth_admin

from tasks_app.accounts.models import ApiToken, User
from tasks_app.common.admin import ModerationAdmin, WholeDeletionAdmin


@admin.register(User)
class UserAdmin(WholeDeletionAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    def goes_with(self, obj: User) -> dict[str, int]:
        return {
            "submissions": obj.submissions.count(),
            "studies": obj.studies.count(),
            "attempts": obj.player.attempts.count() if hasattr(obj, "player") else 0,
            "API tokens": obj.tokens.count(),
        }


@admin.register(ApiToken)
class ApiTokenAdmin(ModerationAdmin):
    list_display = ["name", "user", "ending", "created_at", "last_used_at"]
    readonly_fields = ["user", "ending", "created_at", "last_used_at"]
    search_fields = ["user__username"]
