"""The entries that an address names, as far as the visitor may see them."""

from collections.abc import Sequence
from uuid import UUID

from django.http import Http404, HttpRequest

from scoring import InputError, Problem
from scoring.core.values import listed, quoted
from scoring.reports import comparison
from scoring.reports.table import Source
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.leaderboards.ranking import Row, gather
from tasks_app.submissions.models import Run, Submission

Contender = comparison.Contender[Run]


class RefusalError(InputError):
    """What was asked for cannot be done. The message tells the visitor why."""

    def __init__(self, message: str) -> None:
        super().__init__(Problem(message))


def source_of(version: EditionVersion, level_sets: Sequence[LevelSet]) -> Source:
    edition = version.edition
    return Source(
        edition=edition.slug,
        title=edition.title,
        benchmark=edition.benchmark_slug,
        version=version.number,
        digest=version.digest,
        source=listed(dict.fromkeys(level_set.source for level_set in level_sets)),
        verified=all(level_set.verified for level_set in level_sets),
        licence=edition.benchmark.licence,
        citation=edition.benchmark.citation,
        subset=version.subset.name if version.subset else None,
    )


def levels_url(run: Run, query: str = "kind=passed") -> str:
    """Where the levels behind a run's figure are listed or, if that is a secret, the run's totals."""
    if run.level_set.edition.sealed:
        return run.submission.get_absolute_url()
    return f"{run.get_absolute_url()}?{query}#results"


def entry_value(row: Row) -> str:
    """How an address names a row of an overview, which may gather several uploads."""
    return ",".join(dict.fromkeys(str(run.submission_id) for run in row.present))


def chosen_rows(request: HttpRequest, level_sets: list[LevelSet], fewest: int, most: int) -> list[Row]:
    """One row for each `entry` in the address, in the order given."""
    choices = list(dict.fromkeys(map(_ids, request.GET.getlist("entry"))))
    if not fewest <= len(choices) <= most:
        wanted = f"{fewest} to {most} different entries" if most > 1 else "one entry"
        raise RefusalError(f"Choose {wanted}. This address names {len(choices)}.")
    wanted_ids = frozenset().union(*choices)
    submissions = Submission.objects.visible_to(request.user).select_related("owner").in_bulk(wanted_ids)
    if len(submissions) < len(wanted_ids):
        raise Http404("One of these entries does not exist, or is private.")
    runs = list(Run.objects.scored().filter(submission__in=wanted_ids, level_set__in=level_sets))
    by_id = {level_set.pk: level_set for level_set in level_sets}
    for run in runs:
        run.submission, run.level_set = submissions[run.submission_id], by_id[run.level_set_id]
    return [_row([submissions[pk] for pk in ids], runs, level_sets) for ids in choices]


def chosen_runs(request: HttpRequest, level_set: LevelSet, fewest: int, most: int) -> list[Run]:
    return [row.present[0] for row in chosen_rows(request, [level_set], fewest, most)]


def _ids(value: str) -> frozenset[UUID]:
    try:
        return frozenset(map(UUID, value.split(",")))
    except ValueError:
        raise RefusalError(f"{quoted(value)} is not the id of an entry.") from None


def _row(submissions: Sequence[Submission], runs: list[Run], level_sets: list[LevelSet]) -> Row:
    if len({(each.owner_id, each.model_key, each.variant, each.reach) for each in submissions}) > 1:
        raise RefusalError("Uploads make one entry only if they share their uploader, model name and reach.")
    if not (rows := gather((run for run in runs if run.submission in submissions), level_sets)):
        raise RefusalError(
            f"“{submissions[0]}” has no results on these levels. "
            "Scores never mix across tasks, editions or versions."
        )
    return rows[-1]
