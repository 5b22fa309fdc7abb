"""A comparison as data."""

from collections.abc import Iterator
from dataclasses import asdict

from scoring.stats.scores import Scores
from tasks_app.catalog.models import EditionVersion
from tasks_app.insights.comparison import Comparison, Pair
from tasks_app.insights.entries import Contender
from tasks_app.insights.grid import Grid


def comparison_data(version: EditionVersion, comparison: Comparison) -> dict[str, object]:
    level_set, benchmark = comparison.level_set, version.edition.benchmark
    return {
        "edition": version.edition.slug,
        "version": version.number,
        "task": level_set.task_name,
        "source": level_set.source,
        "verified": level_set.verified,
        "licence": benchmark.licence,
        "citation": benchmark.citation,
        "levels_compared": comparison.size,
        "entries": [_entry_data(*standing) for standing in comparison.standings],
        "pairs": [_pair_data(pair) for pair in comparison.pairs],
        "levels": None if comparison.sealed else _levels_data(Grid(comparison)),
    }


def grid_rows(version: EditionVersion, grid: Grid) -> Iterator[list[object]]:
    """A row for each level and a column for each entry."""
    level_set, contenders = grid.comparison.level_set, grid.comparison.contenders
    names = [f"{contender.letter}: {contender.run.submission}" for contender in contenders]
    yield ["edition", "version", "task", "id", *level_set.task.facets, *names]
    for line in grid.lines:
        yield [
            *(version.edition.slug, version.number, level_set.task_name, line.level.slug),
            *(line.level.facets.get(facet) for facet in level_set.task.facets),
            *(share for _, share in line.passes),
        ]


def _entry_data(contender: Contender, scores: Scores) -> dict[str, object]:
    run, submission = contender.run, contender.run.submission
    return {
        "letter": contender.letter,
        "model": submission.model,
        "submission": str(submission.pk),
        "uploader": submission.uploader,
        "passed": scores.passed,
        "pass_rate": scores.pass_rate,
        "rate": scores.rate,
        "interval": scores.interval,
        "coverage": run.scores.coverage,
        "evidence": run.tally.evidence,
        "caveats": [caveat.reason for caveat in run.caveats],
        "reach": run.reach,
        "rules_version": run.rules_version,
    }


def _pair_data(pair: Pair) -> dict[str, object]:
    return {
        "first": pair.first.letter,
        "second": pair.second.letter,
        "gap": pair.gap and asdict(pair.gap) | {"significant": pair.gap.is_clear},
        "obstacle": pair.obstacle or None,
    }


def _levels_data(grid: Grid) -> list[dict[str, object]]:
    return [
        {
            "id": line.level.slug,
            "facets": line.level.facets,
            "passed": {contender.letter: share for contender, share in line.passes},
        }
        for line in grid.lines
    ]
