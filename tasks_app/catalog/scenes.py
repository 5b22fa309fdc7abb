"""Storing scene geometry, and marking the levels on which our world can be trusted."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import F, QuerySet

import scoring
from scoring.core.values import Record, printable
from tasks_app.catalog import gaps
from tasks_app.catalog.models import Level, LevelSet, Scene, StoredScenes


def ingest_scenes(scenes: Mapping[str, Record], source: str) -> list[str]:
    """Store the scenes that are new or changed, and give their keys."""
    known = dict(Scene.objects.values_list("key", "digest"))
    changed = [
        Scene(key=key, digest=record["digest"], source=printable(source), record=record)
        for key, record in scenes.items()
        if known.get(key) != record["digest"]
    ]
    Scene.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["key"], update_fields=["digest", "source", "record"]
    )
    gaps.close(gaps.SCENES_EDITION, {gaps.scenes_of(key.partition("/")[0]) for key in scenes})
    keys = [scene.key for scene in changed]
    calibrate(Level.objects.filter(scene_key__in=keys))
    return keys


def calibrate(levels: QuerySet[Level]) -> None:
    scenes, rows = StoredScenes(), list(levels.select_related("level_set").order_by("scene_key"))
    alike = defaultdict(list)
    for row in rows:
        problem = row.problem_with(scenes)
        calibrated = problem.calibrated() if isinstance(problem, scoring.SceneLevel) else None
        alike[calibrated, suits_baseline(problem, calibrated=calibrated)].append(row.pk)
    for (calibrated, for_baseline), keys in alike.items():
        Level.objects.filter(pk__in=keys).update(calibrated=calibrated, for_baseline=for_baseline)
    LevelSet.objects.filter(pk__in={row.level_set_id for row in rows}).update(revision=F("revision") + 1)


def suits_baseline(level: scoring.Level, *, calibrated: bool | None) -> bool:
    trusted = not isinstance(level, scoring.SceneLevel) or (level.suits_baseline and bool(calibrated))
    return trusted and not (level.unranked_reason or level.unfair_reason)
