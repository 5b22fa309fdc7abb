"""The report that ends an ingest."""

from collections.abc import Iterator, Sequence

from scoring.core.values import counted, listed
from tasks_app.catalog.ingest import Ingested
from tasks_app.catalog.models import EditionVersion, LevelSet
from tasks_app.catalog.selectors import current_versions

EXAMPLES = 3


def heading(version: EditionVersion, remark: str = "") -> str:
    return f"{version}{remark}: {counted(version.level_count, 'level')}"


def report(ingested: Ingested) -> Iterator[str]:
    version = ingested.version
    yield heading(version, "" if ingested.is_new else ", unchanged")
    for level_set in version.tasks:
        kept = "" if level_set in ingested.loaded else ", kept from before"
        unranked = level_set.level_count - level_set.ranked_count
        note = f" ({unranked:,} unranked)" if unranked else ""
        yield f"  {level_set.task_name:<15}{level_set.level_count:>6,}{note}{kept}"
    findings = [
        f"  {level_set.task_name}: {finding}"
        for level_set in ingested.loaded
        for finding in _findings(level_set, ingested.missing_media[level_set.task_name])
    ]
    yield "Audit:" if findings else "Audit: nothing to report."
    yield from findings


def scene_report(found: int, changed: int) -> Iterator[str]:
    yield f"Scenes: {found:,}, of which {changed:,} are new or changed"
    for version in current_versions():
        for level_set in version.tasks:
            if level_set.levels.exclude(scene_key="").exists():
                calibrated = level_set.levels.filter(calibrated=True).count()
                yield f"  {level_set}: {calibrated} of {level_set.level_count} calibrated"
    if changed:
        yield "To replay the episodes that were uploaded before: arena rescore --all"


def warnings(ingested: Ingested) -> Iterator[str]:
    for level_set in ingested.replaced:
        if entries := level_set.runs.count():
            yield (
                f"Warning: the {level_set.task_name} levels have changed, so their board starts afresh. "
                f"The old one keeps its {counted(entries, 'entry', 'entries')}, "
                f"as version {level_set.last_version}."
            )


def _findings(level_set: LevelSet, missing_media: list[str]) -> Iterator[str]:
    for kind, levels in sorted(level_set.audit.findings.items()):
        yield f"{kind}: {counted(len(levels), 'level')} ({_examples(sorted(levels))})"
    if missing_media:
        yield f"missing media: {counted(len(missing_media), 'file')} (such as {missing_media[0]})"


def _examples(ids: Sequence[str]) -> str:
    rest = [f"{len(ids) - EXAMPLES:,} more"] if len(ids) > EXAMPLES else []
    return listed([*ids[:EXAMPLES], *rest])
