"""Renderings of boards are cached under a stamp of all that they show, so they are never stale."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from threading import Lock
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from django.contrib.postgres.aggregates import StringAgg
from django.core.cache import caches
from django.db.models import Sum, TextField
from django.db.models.functions import MD5, Concat

from tasks_app.catalog.models import LevelSet
from tasks_app.play.attempts import volunteer_attempts
from tasks_app.play.baseline import attempts_stamp
from tasks_app.submissions.models import CountedRun, Run, Submission

T = TypeVar("T")

_builders: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()


def stamp(level_sets: Sequence[LevelSet]) -> list[object]:
    """Changes whenever an entry or a person's attempt on these boards comes, goes or is changed."""
    entry = Concat("pk", "updated_at", "owner__username", output_field=TextField())
    entered = Run.objects.filter(level_set__in=level_sets).values("submission")
    return [
        [
            (each.pk, each.revision, each.is_current, each.edition.sealed, each.subset and each.subset.key)
            for each in level_sets
        ],
        Submission.objects.public()
        .filter(pk__in=entered)
        .aggregate(stamp=MD5(StringAgg(entry, ",", order_by="pk"))),
        CountedRun.objects.filter(level_set__in=level_sets).aggregate(names=Sum("names__len")),
        attempts_stamp(volunteer_attempts(*level_sets)),
    ]


def cached(stamp: Iterable[object], build: Callable[[], T]) -> T:
    """What `build` gave under this stamp. Requests that come while it is being built wait for it."""
    key = sha256(repr(list(stamp)).encode()).hexdigest()
    builder = _builders.setdefault(key, Lock())
    with builder:
        return cast(T, caches["boards"].get_or_set(key, build))
