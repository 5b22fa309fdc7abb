"""Storing a dataset as an edition: all of it or none, and no change if it is there already."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean
from typing import Self

from django.core.validators import slug_re
from django.db import transaction

import scoring
from scoring import InputError, Problem
from scoring.core.benchmarks import BENCHMARKS, PRACTICE, Benchmark
from scoring.core.values import Record, listed, printable, storable
from scoring.datasets.dataset import levels_digest
from tasks_app.catalog.media import store_media
from tasks_app.catalog.models import Audit, Edition, EditionVersion, Level, LevelSet, StoredMedia
from tasks_app.catalog.scenes import calibrate, suits_baseline
from tasks_app.catalog.survey import Survey, surveyed
from tasks_app.common.bulk import copy_rows

MAX_SLUG_LENGTH = 50


@dataclass(frozen=True, slots=True)
class Origin:
    """Where levels came from, in words fit for a public page."""

    source: str
    verified: bool = False

    @classmethod
    def of_generator(cls, task: scoring.Task) -> Self:
        assert task.practice
        return cls(f"our {task.name} generator, version {task.practice.version}", verified=True)


@dataclass(slots=True)
class Ingested:
    version: EditionVersion
    is_new: bool
    loaded: list[LevelSet]
    replaced: list[LevelSet] = field(default_factory=list)
    """The sets that the new version leaves behind, with their boards."""
    missing_media: dict[str, list[str]] = field(default_factory=dict)
    """By task, the paths that records name and that we do not have."""


@transaction.atomic
def ingest(data: scoring.Dataset, origin: Origin, slug: str | None = None) -> list[Ingested]:
    """Each benchmark in the data goes to the edition of its own name, unless `slug` names another."""
    tasks = defaultdict(list)
    for name, task in scoring.TASKS.items():
        if name in data:
            tasks[task.benchmark].append(name)
    if slug is not None:
        check_slug(slug, list(tasks))
    return [
        ingest_edition(slug or benchmark.slug, benchmark, data, dict.fromkeys(names, origin))
        for benchmark, names in tasks.items()
    ]


@transaction.atomic
def ingest_edition(
    slug: str, benchmark: Benchmark, data: scoring.Dataset, origins: dict[str, Origin]
) -> Ingested:
    """Store the tasks that `origins` names. The edition's other tasks carry over, with their boards."""
    edition = _locked_edition(slug, benchmark)
    previous = edition.versions.filter(number=edition.version).first()
    before = {level_set.task_name: level_set for level_set in previous.tasks} if previous else {}
    digests = {task: levels_digest(data[task].values()) for task in origins}
    stored = {*edition.level_sets.values_list("task_name", "digest")}
    new = [task for task in origins if (task, digests[task]) not in stored]
    loaded, missing = {}, {}
    with surveyed([level for task in new for level in data[task].values()]) as surveys:
        for task, origin in origins.items():
            loaded[task], missing[task] = _store_task(edition, task, digests[task], data, origin, surveys)
    after = before | loaded
    if previous and after == before:
        return Ingested(previous, False, list(loaded.values()), missing_media=missing)
    replaced = [level_set for task, level_set in before.items() if after[task] != level_set]
    if replaced and data.problems:
        names = listed(level_set.task_name for level_set in replaced)
        message = f"This copy has bad records, and would replace the {names} levels. Mend or remove them."
        raise InputError(Problem(message), *data.problems)
    return Ingested(
        _new_version(edition, list(after.values())), True, list(loaded.values()), replaced, missing
    )


def add_media(slug: str, data: scoring.Dataset) -> None:
    """Give an edition the data's pictures and videos, where it has the very same levels. No level changes."""
    for task in data:
        levels = list(data[task].values())
        for level_set in LevelSet.objects.filter(edition__slug=slug, digest=levels_digest(levels)):
            _merge_media(level_set, levels, {level.id: store_media(data, level) for level in levels})


def check_slug(slug: str, benchmarks: list[Benchmark]) -> None:
    if not slug_re.match(slug) or len(slug) > MAX_SLUG_LENGTH:
        message = (
            f"An edition’s name is up to {MAX_SLUG_LENGTH} letters, digits, '-' and '_', unlike '{slug}'."
        )
    elif len(benchmarks) > 1:
        titles = listed(benchmark.title for benchmark in benchmarks)
        message = f"The source holds both {titles}, and an edition holds one. Ingest each folder by itself."
    elif slug == PRACTICE.slug or BENCHMARKS.get(slug, benchmarks[0]) != benchmarks[0]:
        message = f"The name '{slug}' is kept for {BENCHMARKS[slug].title}. Choose another edition."
    else:
        return
    raise InputError(Problem(message))


def _locked_edition(slug: str, benchmark: Benchmark) -> Edition:
    defaults = {
        "title": benchmark.title if slug == benchmark.slug else slug,
        "benchmark_slug": benchmark.slug,
    }
    edition, _ = Edition.objects.select_for_update(no_key=True).get_or_create(slug=slug, defaults=defaults)
    if edition.benchmark != benchmark:
        message = f"The edition '{slug}' holds {edition.benchmark.title}, not {benchmark.title}."
        raise InputError(Problem(f"{message} Choose another edition."))
    return edition


def _store_task(
    edition: Edition, task: str, digest: str, data: scoring.Dataset, origin: Origin, surveys: Iterator[Survey]
) -> tuple[LevelSet, list[str]]:
    """If its levels are new, it takes their `surveys`, which come next."""
    levels = list(data[task].values())
    media = {level.id: store_media(data, level) for level in levels}
    if level_set := edition.level_sets.filter(task_name=task, digest=digest).first():
        media = _merge_media(level_set, levels, media)
        if origin.verified:
            level_set.source, level_set.verified = origin.source, True
            level_set.save(update_fields=["source", "verified"])
    else:
        level_set = _create_level_set(edition, task, digest, levels, origin, [*islice(surveys, len(levels))])
        _create_levels(level_set, levels, media)
    missing = [
        f"{file.path} of {level.id}"
        for level in levels
        for file in level.media()
        if file.name not in {stored["name"] for stored in media[level.id]}
    ]
    return level_set, missing if edition.benchmark.url else []  # our own levels are drawn on demand


def _create_level_set(
    edition: Edition,
    task: str,
    digest: str,
    levels: list[scoring.Level],
    origin: Origin,
    surveys: list[Survey],
) -> LevelSet:
    ranked = [level for level in levels if not level.unranked_reason]
    chances = [each.chance for each in surveys if each.chance is not None]
    findings: dict[str, dict[str, str]] = defaultdict(dict)
    for level, each in zip(levels, surveys, strict=True):
        for finding in each.findings:
            findings[finding.kind].setdefault(level.id, finding.message)
    level_set = edition.level_sets.create(
        task_name=task,
        digest=digest,
        last_version=edition.version + 1,
        source=printable(origin.source),
        verified=origin.verified,
        level_count=len(levels),
        ranked_count=len(ranked),
        chance=fmean(chances) if chances else None,
    )
    Audit.objects.create(level_set=level_set, findings=storable(findings))
    return level_set


def _create_levels(
    level_set: LevelSet, levels: list[scoring.Level], media: dict[str, list[StoredMedia]]
) -> None:
    rows = [
        {"level_set": level_set.pk, "position": position, "record": level.record}
        | _columns(level, media[level.id])
        for position, level in enumerate(levels)
    ]
    copy_rows(Level, list(rows[0]), (list(row.values()) for row in rows))
    if levels[0].stepwise:
        calibrate(level_set.levels.all())


def _columns(level: scoring.Level, media: list[StoredMedia]) -> Record:
    """What lists, filters and boards need of a level, so that they need not read its record."""
    columns: Record = storable(
        {
            "slug": level.id,
            "headline": level.page.headline,
            "facets": level.facets(),
            "cluster": level.cluster,
            "unranked_reason": level.unranked_reason or "",
            "media": media,
            "scene_key": (level.scene_key or "") if isinstance(level, scoring.SceneLevel) else "",
            "for_baseline": suits_baseline(level, calibrated=None),
        }
    )
    return columns


def _merge_media(
    level_set: LevelSet, levels: list[scoring.Level], found: dict[str, list[StoredMedia]]
) -> dict[str, list[StoredMedia]]:
    """Pictures decide no verdict, so a fuller copy adds its own to the same version, and loses none."""
    merged, changed = {}, []
    for level, row in zip(levels, level_set.levels.only("level_set", "media"), strict=True):
        by_name = {media["name"]: media for media in [*row.media, *storable(found[level.id])]}
        merged[level.id] = [by_name[file.name] for file in level.media() if file.name in by_name]
        if merged[level.id] != row.media:
            row.media = merged[level.id]
            changed.append(row)
    Level.objects.bulk_update(changed, ["media"], batch_size=200)
    return merged


def _new_version(edition: Edition, level_sets: list[LevelSet]) -> EditionVersion:
    edition.version += 1
    edition.save(update_fields=["version"])
    digest = hashlib.sha256(
        "".join(sorted(level_set.digest for level_set in level_sets)).encode()
    ).hexdigest()
    version = edition.versions.create(number=edition.version, digest=digest)
    version.level_sets.set(level_sets)
    version.level_sets.update(last_version=edition.version)
    return version
