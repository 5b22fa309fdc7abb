"""Editions and their levels. Levels never change: changed content makes a new level set and version."""

import secrets
from collections.abc import Iterator, Mapping
from copy import copy
from functools import cached_property, lru_cache
from typing import Self, TypedDict

import numpy as np
from django.conf import settings
from django.db import models
from django.urls import reverse

import scoring
from scoring.core.benchmarks import BENCHMARKS, Benchmark
from scoring.core.level import Picture
from scoring.core.values import Record
from scoring.datasets.subsets import LITE, Facets, lite
from scoring.drawing import Drawing
from scoring.stats.scores import Mask
from tasks_app.common.fields import ExactJSONField

VIEWS_OF_SUBSETS = ("leaderboards:", "insights:", "catalog:levels")


class Edition(models.Model):
    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=80)
    benchmark_slug = models.SlugField("benchmark")
    version = models.PositiveIntegerField(default=0, help_text="The number of the current version.")
    sealed = models.BooleanField(
        default=False, help_text="While it is sealed, solutions, replies and single verdicts are hidden."
    )
    seed = models.CharField(max_length=64, blank=True, editable=False, help_text="Of a generated edition.")
    daily_quota = models.PositiveIntegerField(
        default=2, help_text="Uploads a user may make a day while sealed."
    )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("leaderboards:overview", args=[self.slug])

    @property
    def benchmark(self) -> Benchmark:
        return BENCHMARKS[self.benchmark_slug]


def _new_key() -> str:
    return secrets.token_hex(6)


class Subset(models.Model):
    """Some of an edition's levels, named by a user. It never changes, and outlives its maker's account."""

    key = models.SlugField(primary_key=True, default=_new_key, editable=False)
    name = models.CharField(max_length=60)
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="subsets")
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="subsets")
    ids = models.JSONField(help_text="The levels' ids, by task.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leaderboards:overview", args=[self.edition.slug], query={"subset": self.key})

    @classmethod
    def lite(cls) -> Self:
        """Every edition has it, so it is never saved."""
        return cls(key=LITE, name=LITE)

    def ids_in(self, level_set: "LevelSet") -> list[str]:
        if self.key == LITE:
            return lite(level_set.task, level_set.ranked_facets)
        return list(self.ids.get(level_set.task_name, []))


class LevelSet(models.Model):
    """One task's levels in an edition. It has one board, which every version that holds the set shares."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="level_sets")
    task_name = models.SlugField("task")
    digest = models.CharField(max_length=64)
    last_version = models.PositiveIntegerField(help_text="The latest version that holds these levels.")
    source = models.CharField(max_length=300)
    verified = models.BooleanField(help_text="Ours, or checked against the published files.")
    level_count = models.PositiveIntegerField()
    ranked_count = models.PositiveIntegerField(help_text="Withdrawn ones included.")
    withdrawn_count = models.PositiveIntegerField(default=0, help_text="Of the ranked levels.")
    chance = models.FloatField(null=True)
    revision = models.PositiveIntegerField(default=0, help_text="Rises when the levels that count change.")

    subset: "Subset | None" = None
    """Set by `EditionVersion.narrowed`. Its runs' figures are then on these levels alone."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "task_name", "digest"], name="one_set_per_content")
        ]

    def __str__(self) -> str:
        return f"{self.edition.slug}/{self.task_name} v{self.last_version}"

    def get_absolute_url(self) -> str:
        return self.url("catalog:levels")

    @property
    def task(self) -> scoring.Task:
        return scoring.TASKS[self.task_name]

    @property
    def is_current(self) -> bool:
        return self.last_version == self.edition.version

    @property
    def is_playable(self) -> bool:
        """By anyone. On sealed levels, a preview or a result would be an oracle."""
        return bool(self.task.play) and not self.edition.sealed

    @cached_property
    def ranked_facets(self) -> Facets:
        """By id, in the order of the runs' vectors."""
        return dict(self.levels.filter(unranked_reason="").values_list("slug", "facets"))

    @cached_property
    def counted(self) -> Mask | None:
        """Which of the ranked levels its figures are on: its subset's, less any withdrawn. None for all."""
        if not (self.subset or self.withdrawn_count):
            return None
        ids = set(self.subset.ids_in(self) if self.subset else self.ranked_facets)
        if self.withdrawn_count:
            ids -= set(self.levels.exclude(withdrawn_reason="").values_list("slug", flat=True))
        return np.array([slug in ids for slug in self.ranked_facets], dtype=bool)

    @property
    def counted_mask(self) -> Mask:
        return np.ones(self.ranked_count, dtype=bool) if self.counted is None else self.counted

    @property
    def counted_size(self) -> int:
        """The n of its figures."""
        return (
            int(np.count_nonzero(self.counted))
            if self.subset and self.counted is not None
            else self.ranked_count - self.withdrawn_count
        )

    @cached_property
    def fair_to_play(self) -> Mask:
        """Which of the ranked levels count for people, and for models that play as they do."""
        ranked = self.levels.filter(unranked_reason="")
        return np.array(ranked.values_list("for_baseline", flat=True), dtype=bool)

    @property
    def board_url(self) -> str:
        return self.url("leaderboards:board")

    def url(self, view: str, *args: object, **query: object) -> str:
        """The address of a view whose route starts with an edition and a task, pinned to these levels."""
        if not self.is_current:
            query["version"] = self.last_version
        if self.subset and view.startswith(VIEWS_OF_SUBSETS):
            query.setdefault("subset", self.subset.key)
        return reverse(view, args=[self.edition.slug, self.task_name, *args], query=query)


class Audit(models.Model):
    """What an ingest found wrong with a level set. It is bulky, so it is kept apart from what pages load."""

    level_set = models.OneToOneField(LevelSet, models.CASCADE, primary_key=True, related_name="audit")
    findings = models.JSONField(help_text="Level ids and messages, by kind of finding.")

    def __str__(self) -> str:
        return f"Audit of {self.level_set}"


class EditionVersion(models.Model):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    level_sets = models.ManyToManyField(LevelSet, related_name="versions")
    created_at = models.DateTimeField(auto_now_add=True)

    subset: Subset | None = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"{self.edition}, version {self.number}"

    @cached_property
    def tasks(self) -> list[LevelSet]:
        """The level sets, in the registry's order."""
        level_sets = {level_set.task_name: level_set for level_set in self.level_sets.all()}
        for level_set in level_sets.values():
            level_set.edition = self.edition
        return [level_sets[name] for name in scoring.TASKS if name in level_sets]

    def narrowed(self, subset: Subset | None) -> Self:
        """A copy whose figures are on a subset's levels, and which has only the tasks that it touches."""
        if subset is None:
            return self
        version = copy(self)
        version.subset = subset
        version.tasks = [
            copy(each) for each in self.tasks if subset.key == LITE or each.task_name in subset.ids
        ]
        for level_set in version.tasks:
            level_set.subset = subset
            vars(level_set).pop("counted", None)
        return version

    @property
    def level_count(self) -> int:
        return sum(level_set.level_count for level_set in self.tasks)


class Gap(models.Model):
    """A part of an edition that could not be loaded. The edition itself need not exist."""

    edition_slug = models.SlugField(db_index=False)
    part = models.CharField(max_length=50)
    message = models.TextField(help_text="What is missing and why, for public pages.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["edition_slug", "part"], name="one_gap_per_part")]

    def __str__(self) -> str:
        return self.message


class Scene(models.Model):
    """The geometry of a room, house or town, which the levels of any edition may need."""

    key = models.CharField(max_length=200, primary_key=True)
    digest = models.CharField(max_length=64)
    source = models.CharField(max_length=300)
    record = ExactJSONField()

    def __str__(self) -> str:
        return self.key


class StoredScenes(Mapping[str, Record]):
    """The scenes as `scoring` wants them. Each is fetched on first use, and kept until it changes."""

    def __init__(self) -> None:
        self._digests: dict[str, str | None] = {}

    def __getitem__(self, key: str) -> Record:
        if key not in self._digests:
            self._digests[key] = Scene.objects.filter(key=key).values_list("digest", flat=True).first()
        if (digest := self._digests[key]) is None:
            raise KeyError(key)
        return _scene_record(key, digest)

    def __iter__(self) -> Iterator[str]:
        return iter(Scene.objects.values_list("key", flat=True))

    def __len__(self) -> int:
        return Scene.objects.count()

    def __bool__(self) -> bool:
        return True  # without counting them


@lru_cache(maxsize=64)
def _scene_record(key: str, digest: str) -> Record:
    record: Record = Scene.objects.get(key=key).record
    return record


class StoredMedia(TypedDict):
    name: str
    caption: str
    file: str
    """Its name in Django's storage."""


def fair_levels(via: str = "") -> models.Q:
    """The levels that count for people. `via` is the path to the level, when filtering another model."""
    return models.Q((f"{via}for_baseline", True), (f"{via}withdrawn_reason", ""))


def counted_levels(via: str = "") -> models.Q:
    """The levels that count for uploaded runs. `via` is the path to the level."""
    return models.Q((f"{via}unranked_reason", ""), (f"{via}withdrawn_reason", ""))


class Level(models.Model):
    level_set = models.ForeignKey(LevelSet, models.CASCADE, related_name="levels", db_index=False)
    position = models.PositiveIntegerField(help_text="Its place in the source, from 0.")
    slug = models.CharField("id", max_length=100)
    record = ExactJSONField()
    headline = models.TextField(blank=True)
    facets = models.JSONField()
    cluster = models.TextField()
    unranked_reason = models.TextField(blank=True)
    media = models.JSONField(help_text="A list of StoredMedia: those of the dataset's files that we have.")
    scene_key = models.CharField(max_length=200, blank=True)
    calibrated = models.BooleanField(null=True, help_text="Whether our world passes its golden actions.")
    for_baseline = models.BooleanField(help_text="Whether it may be assigned for a human baseline.")
    withdrawn_reason = models.TextField(
        "withdrawn because",
        max_length=500,
        blank=True,
        db_default="",
        default="",
        help_text="A reason, which is public, takes the level out of assignment, studies and every rate. "
        "Empty it to restore the level.",
    )

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["level_set", "slug"], name="one_level_per_id"),
            models.UniqueConstraint(fields=["level_set", "position"], name="one_level_per_position"),
        ]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return self.level_set.url("catalog:level", self.slug)

    @cached_property
    def problem(self) -> scoring.Level:
        """The level as its task's rules know it."""
        return self.problem_with(StoredScenes())

    @property
    def is_fair(self) -> bool:
        """Whether it counts for people."""
        return self.for_baseline and not self.withdrawn_reason

    @property
    def is_veiled(self) -> bool:
        """A sealed episode is seen only through its agent's eyes: a plan of the scene would be its map."""
        return self.level_set.edition.sealed and self.problem.stepwise

    def pictures(self) -> list[Picture]:
        return [] if self.is_veiled else self.problem.pictures()

    def cover(self) -> Drawing | None:
        return None if self.is_veiled else self.problem.page.cover()

    def problem_with(self, scenes: StoredScenes, reach: float = 1.0) -> scoring.Level:
        problem = (task := self.level_set.task).read(self.record)
        return task.in_scenes(problem, scenes, reach) if task.in_scenes else problem
