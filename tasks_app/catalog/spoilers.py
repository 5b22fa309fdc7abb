"""Pages note here which levels they give away, so that those never count towards a human baseline."""

from collections.abc import Iterable

from django.http import HttpRequest

import scoring

_ATTRIBUTE = "spoiled_levels"


def level_key(task: str, slug: str) -> str:
    """It names no edition: a level that is in two is the same puzzle in both."""
    return f"{task}/{slug}"


def spoil(request: HttpRequest, task: str, slugs: Iterable[str]) -> None:
    """The visitor is being shown these levels at leisure, or answers to them."""
    slugs = list(slugs)
    spoiled(request).update(level_key(task, slug) for slug in slugs)
    spoil_twins(request, task, slugs)


def spoil_twins(request: HttpRequest, task: str, slugs: Iterable[str]) -> None:
    if twin := scoring.TASKS[task].twin:
        spoiled(request).update(level_key(twin, slug) for slug in slugs)


def spoiled(request: HttpRequest) -> set[str]:
    """The keys of the levels that this request has given away so far."""
    request = getattr(request, "_request", request)  # the API wraps the request that middleware sees
    keys: set[str] = vars(request).setdefault(_ATTRIBUTE, set())
    return keys
