from typing import cast

from django.core.cache import caches

from tasks_app.catalog.models import LevelSet
from tasks_app.common.formatting import svg

COVER_DEPTH = 0.55  # how far into a task its cover level lies: the first ones are too plain to show it


def cover_of(level_set: LevelSet) -> str:
    """A picture that stands for a task, as SVG. Empty if its levels have none."""
    key = f"cover:{level_set.pk}"
    if not (cover := caches["boards"].get(key)):
        level = level_set.levels.get(position=int(level_set.level_count * COVER_DEPTH))
        caches["boards"].set(key, cover := svg(level.cover()))
    return cast(str, cover)
