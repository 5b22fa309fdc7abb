"""Names of remote sources, such as `hf:OWNER/NAME@REV`, and which of their files ingest needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from scoring.core.benchmarks import SIMVERSE, SPATIALWORLD
from scoring.games.source import FILES as GAME_FILES

PUBLISHED_SOURCES = {
    SIMVERSE.slug: "hf:SimVer-ano/simverse2026",
    SPATIALWORLD.slug: "github:Hongcheng-Gao/SpatialWorld@f47b1e0",
}
CHECK_THE_NETWORK = "Check the network, and any proxy or mirror, then try again."

_NAME = r"(?!\.\.?(?:[/@]|$))[\w.-]{1,100}"
_SOURCE = re.compile(rf"(hf|github):({_NAME}/{_NAME})(?:@({_NAME}(?:/{_NAME})*))?", re.ASCII)
_DEFAULT_REVISIONS = {"hf": "main", "github": "HEAD"}
_SIMVERSE_FILES = re.compile(r"LICENSE|[^/]+/(test\.jsonl|(images|videos)/.+)")
_SPATIALWORLD_FILES = re.compile(
    rf"""
      data/(ai2thor|procthor|virtualhome|carla)/tasks/[^/]+/(task|init)\.json
    | data/(ai2thor/dual/tasks|procthor/dual/task_mutil_procthor)/[^/]+/(task|init)\.json
    | data/embodiedcity/tasks/[^/]+_checked\.json
    | data/carla/tasks/[^/]+/image\.png
    | data/game/({"|".join(GAME_FILES.values())})
    | (.+/)?task_classification_detail\.csv
    """,
    re.VERBOSE,
)
_ALFRED_PRESET_NUMBERS = range(1, 2436)


class DownloadError(Exception):
    """A download cannot go on. `cause` is fit for a public page; `advice` may name folders and mirrors."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause} {advice}")
        self.cause = cause


@dataclass(frozen=True, slots=True)
class Source:
    host: str
    repository: str
    revision: str

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _SOURCE.fullmatch(text)):
            advice = "Write hf:OWNER/NAME[@REVISION] or github:OWNER/NAME[@REVISION]."
            raise DownloadError(f"“{text}” is not a source.", advice)
        host, repository, revision = match.groups()
        return cls(host, repository, revision or _DEFAULT_REVISIONS[host])

    @property
    def key(self) -> tuple[str, str]:
        """The same for every revision, and for every spelling: both hosts ignore letter case."""
        return self.host, self.repository.lower()

    def __str__(self) -> str:
        return f"{self.host}:{self.repository}@{self.revision}"


def is_remote(source: str) -> bool:
    """Whether this is meant as a remote source, well formed or not."""
    return source.startswith(("hf:", "github:"))


def is_media(path: str) -> bool:
    return re.search(r"/(images|videos)/|/image\.png$", path) is not None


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
    title: str
    licence: str
    needs: Callable[[str], bool]
    """Chooses files by their path in the repository."""


UNKNOWN = Publication("a dataset", "not known here, so see the repository", in_any_benchmark)
PUBLICATIONS = {
    Source.parse(source).key: Publication(benchmark.title, benchmark.licence, needs)
    for source, benchmark, needs in [
        (PUBLISHED_SOURCES[SIMVERSE.slug], SIMVERSE, in_simverse),
        (PUBLISHED_SOURCES[SPATIALWORLD.slug], SPATIALWORLD, in_spatialworld_tree),
        ("hf:Spatialworld/Spatialworld-bench", SPATIALWORLD, is_records_or_archive),
    ]
}
