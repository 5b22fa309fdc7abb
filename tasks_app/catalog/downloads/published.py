"""The benchmarks' own repositories, and which of their files ingest needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from scoring.core.benchmarks import SIMVERSE, SPATIALWORLD, Benchmark
from tasks_app.catalog.downloads.source import Source

PUBLISHED_SOURCES = {
    SIMVERSE.slug: "hf:SimVer-ano/simverse2026",
    SPATIALWORLD.slug: "github:Hongcheng-Gao/SpatialWorld@f47b1e0",
}

_SIMVERSE_FILES = re.compile(r"LICENSE|[^/]+/(test\.jsonl|(images|videos)/.+)")
_SPATIALWORLD_FILES = re.compile(
    r"""
      data/(ai2thor|procthor|virtualhome|carla)/tasks/[^/]+/(task|init)\.json
    | data/(ai2thor/dual/tasks|procthor/dual/task_mutil_procthor)/[^/]+/(task|init)\.json
    | data/embodiedcity/tasks/[^/]+_checked\.json
    | data/carla/tasks/[^/]+/image\.png
    | (.+/)?task_classification_detail\.csv
    """,
    re.VERBOSE,
)
_ALFRED_PRESET_NUMBERS = range(1, 2436)


def in_simverse(path: str) -> bool:
    """Records and media. Each `data/` folder only repeats its `test.jsonl`, at a request a level."""
    return _SIMVERSE_FILES.fullmatch(path) is not None


def in_spatialworld_tree(path: str) -> bool:
    numbered = re.search(r"/ai2thor(\d{5})/", path)
    is_preset = numbered is not None and int(numbered[1]) in _ALFRED_PRESET_NUMBERS
    return _SPATIALWORLD_FILES.fullmatch(path) is not None and not is_preset


def is_records_or_archive(path: str) -> bool:
    return path.lower().endswith((".jsonl", ".ndjson", ".zip"))


def in_any_benchmark(path: str) -> bool:
    """For a fork or a mirror, whose name does not say what it holds."""
    return in_simverse(path) or in_spatialworld_tree(path) or is_records_or_archive(path)


@dataclass(frozen=True, slots=True)
class Publication:
    benchmark: Benchmark
    needs: Callable[[str], bool]


_PUBLICATIONS = {
    Source.parse(source).key: Publication(benchmark, needs)
    for source, benchmark, needs in [
        (PUBLISHED_SOURCES[SIMVERSE.slug], SIMVERSE, in_simverse),
        (PUBLISHED_SOURCES[SPATIALWORLD.slug], SPATIALWORLD, in_spatialworld_tree),
        ("hf:Spatialworld/Spatialworld-bench", SPATIALWORLD, is_records_or_archive),
    ]
}


def publication_at(source: Source) -> Publication | None:
    return _PUBLICATIONS.get(source.key)
