"""Generated editions. A sealed one keeps its seed, solutions and single verdicts secret until it closes."""

import json
import secrets
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from django.db import transaction

import scoring
from scoring.core.benchmarks import GENERATED
from scoring.core.values import counted
from scoring.datasets.generated import fresh_records, write_task
from tasks_app.catalog.ingest import Origin, check_slug, ingest_edition
from tasks_app.catalog.models import Edition, EditionVersion
from tasks_app.catalog.selectors import StoredLevels

Say = Callable[[str], None]


def generate_edition(
    edition: Edition, tasks: Sequence[scoring.Task], count: int | None, say: Say
) -> EditionVersion:
    """Fill an unsaved edition with fresh levels, from its seed or else a random one. Raises `InputError`."""
    check_slug(edition.slug, [GENERATED])
    if Edition.objects.filter(slug=edition.slug).exists():
        raise scoring.InputError(scoring.Problem(f"There is already an edition '{edition.slug}'."))
    edition.title, edition.benchmark_slug = edition.slug, GENERATED.slug
    edition.seed = edition.seed or secrets.token_hex(16)
    data, origins = scoring.Dataset(), {}
    for task in tasks:
        assert task.practice
        say(f"Generating {counted(count or task.practice.count, 'level')} of {task.name}")
        for record in fresh_records(task, edition.slug, edition.seed, count):
            data.add(task, record, f"the {task.name} generator")
        origins[task.name] = Origin.of_generator(task)
    with transaction.atomic():  # never visible unsealed, even for a moment
        edition.save()
        return ingest_edition(edition.slug, GENERATED, data, origins).version


def export_edition(version: EditionVersion, folder: Path, say: Say) -> None:
    """Write the edition as a dataset that `scoring.load` reads. The folder appears whole or not at all."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise scoring.InputError(scoring.Problem("It is not an empty folder.", str(folder)))
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "edition")
        for level_set in version.tasks:
            say(f"Writing {counted(level_set.level_count, 'level')} of {level_set.task_name}")
            write_task(StoredLevels(level_set).values(), draft / level_set.task_name)
        about = {
            "edition": version.edition.slug,
            "digest": version.digest,
            "seed": version.edition.seed,
            "sources": {level_set.task_name: level_set.source for level_set in version.tasks},
        }
        (draft / "edition.json").write_text(json.dumps(about, indent=2) + "\n")
        draft.replace(folder)
