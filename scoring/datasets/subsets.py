"""Each task's one fixed order of levels, and `lite`, the subset with which it begins."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256

from scoring.core.level import Level
from scoring.core.task import Task

LITE = "lite"
LITE_SHARE = 0.2
LITE_MINIMUM = 20

Facets = Mapping[str, Mapping[str, str]]
"""The facets of each of a task's ranked levels, by id."""


def fixed_order(task: Task, facets: Facets) -> list[str]:
    """The ids in an order that depends on nothing else, and of which every prefix has the task's mix."""
    return _interleaved(task.name, list(facets), facets, list(task.facets))


def lite(task: Task, facets: Facets) -> list[str]:
    """The first fifth of the fixed order, and at least 20 levels."""
    return fixed_order(task, facets)[: max(math.ceil(len(facets) * LITE_SHARE), LITE_MINIMUM)]


def ranked_facets(levels: Mapping[str, Level]) -> Facets:
    return {level.id: level.facets() for level in levels.values() if not level.unranked_reason}


def _interleaved(seed: str, ids: list[str], facets: Facets, keys: Sequence[str]) -> list[str]:
    """Spread each value of the first facet evenly along the order, and within it each value of the next."""
    if not keys:
        return sorted(ids, key=lambda level_id: _draw(f"{seed}/{level_id}"))
    strata = defaultdict(list)
    for level_id in ids:
        strata[f"{seed}/{facets[level_id].get(keys[0], '')}"].append(level_id)
    places = {
        level_id: (place + _draw(name)) / len(members)
        for name, members in strata.items()
        for place, level_id in enumerate(_interleaved(name, members, facets, keys[1:]))
    }
    return sorted(places, key=places.__getitem__)


def _draw(name: str) -> float:
    """A number from 0 to 1 that no version of Python or of a library can change."""
    return int.from_bytes(sha256(name.encode()).digest()[:6]) / 2**48
