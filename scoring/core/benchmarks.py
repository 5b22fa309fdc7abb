"""Where levels come from, how to credit them, and how each benchmark sums its tasks up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Formula(NamedTuple):
    """How the rates on several tasks come to one figure."""

    name: str
    method: str
    pools_levels: bool = False
    """Whether every level weighs the same, rather than every task."""
    rescales: bool = False
    """Whether each task's rate is first rescaled so that chance is 0."""


MEAN_OF_TASKS = Formula("Mean", "The mean weighs every task alike.")
POOLED = Formula("Average", "The average weighs every level alike.", pools_levels=True)
ARENA_SCORE = Formula(
    "Arena score",
    "The Arena score is the mean over the tasks that we run exactly, each rescaled so that chance is 0.",
    rescales=True,
)


class Group(NamedTuple):
    """A column of a paper's table: the levels with any of some values of a facet."""

    name: str
    values: Sequence[str]
    size: int
    """How many levels the paper has in it."""


class PublishedRow(NamedTuple):
    model: str
    rates: Mapping[str, float]
    """By group, from 0 to 1."""
    efficiencies: Mapping[str, float | None]
    """By group. None where there was no success, or none is given."""


class Published(NamedTuple):
    """The results that a benchmark's authors report."""

    source: str
    facet: str
    groups: Sequence[Group]
    """The last is the headline's."""
    rows: Sequence[PublishedRow]
    """Best first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Benchmark:
    slug: str
    title: str
    summary: str
    licence: str
    citation: str
    url: str = ""
    year: int = 2026
    authors: str = ""
    """As BibTeX writes them."""
    arxiv: str = ""
    formula: Formula = MEAN_OF_TASKS
    """Of its headline, by which its overview is ranked."""


SIMVERSE = Benchmark(
    slug="simverse",
    title="SimVerse",
    summary="Five puzzles that are solved by running a simulation in one’s head.",
    licence="MIT",
    citation="The SimVerse dataset (2026).",
    url="https://huggingface.co/datasets/SimVer-ano/simverse2026",
)

SPATIALWORLD = Benchmark(
    slug="spatialworld",
    title="SpatialWorld",
    summary="Embodied tasks in homes and cities, from fetching a mug to flying a drone.",
    licence="CC BY-NC 4.0",
    citation="Gao et al., SpatialWorld, arXiv:2606.09669 (2026).",
    url="https://github.com/Hongcheng-Gao/SpatialWorld",
    authors="Gao and others",
    arxiv="2606.09669",
    formula=POOLED,
)

PRACTICE = Benchmark(
    slug="practice",
    title="Practice",
    summary="Puzzles and flats from our own generators, under the benchmarks’ rules. They need no download.",
    licence="Spatial Arena’s own levels",
    citation="Spatial Arena, practice edition.",
)

GENERATED = Benchmark(
    slug="generated",
    title="Generated",
    summary="Fresh levels from our own generators, made from a seed of their own.",
    licence=PRACTICE.licence,
    citation="Spatial Arena, a generated edition.",
)

STANDING = (SIMVERSE, SPATIALWORLD, PRACTICE)
"""Those that every site is meant to have, each as an edition of its own name."""
BENCHMARKS = {benchmark.slug: benchmark for benchmark in (*STANDING, GENERATED)}
