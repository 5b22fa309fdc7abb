"""Where levels come from, and how to credit them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Benchmark:
    slug: str
    title: str
    summary: str
    licence: str
    citation: str
    url: str = ""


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
