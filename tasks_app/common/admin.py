from collections import Counter
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import capfirst

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin


class ModerationAdmin(_ModelAdmin):
    """For rows that only the site itself can make properly."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class ReadOnlyAdmin(ModerationAdmin):
    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class WholeDeletionAdmin(_ModelAdmin):
    """For rows that take much else with them. Whoever may delete the row may delete all of that.

    Django would ask for leave to delete each dependent row, and list every one, private or not.
    """

    def goes_with(self, obj: Any) -> dict[str, int]:
        """How many things of each kind are deleted with `obj`."""
        raise NotImplementedError

    def protected_by(self, obj: Any) -> dict[str, int]:
        """How many things of each kind keep `obj` from being deleted."""
        return {}

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        going = sum((Counter(self.goes_with(obj)) for obj in objs), Counter[str]())
        protecting = sum((Counter(self.protected_by(obj)) for obj in objs), Counter[str]())
        return (
            [str(obj) for obj in objs],
            {str(self.opts.verbose_name_plural): len(objs), **going},
            set(),
            [f"{capfirst(kind)}: {count}" for kind, count in protecting.items()],
        )
