"""Loading the practice edition, whose boards open with built-in baselines scored like any upload."""

import json
from collections.abc import Iterator

from django.db import transaction

import scoring
from scoring.core.benchmarks import PRACTICE
from scoring.core.extraction import MARKER
from scoring.datasets.practice import practice_dataset, practice_tasks
from tasks_app.catalog.ingest import Origin, ingest_edition
from tasks_app.catalog.models import EditionVersion
from tasks_app.catalog.selectors import NotLoaded, find_version
from tasks_app.submissions.baselines import queue_baselines
from tasks_app.submissions.judging import run_job
from tasks_app.submissions.models import Job, Prediction, State, Submission

SAMPLE_BASELINE = "Heuristic"


def load_practice() -> EditionVersion:
    """Generate only what is missing or outdated. The baselines are scored here and now, with no worker."""
    if outdated := _outdated_tasks():
        with transaction.atomic():
            origins = {task.name: Origin.of_generator(task) for task in outdated}
            ingested = ingest_edition(PRACTICE.slug, PRACTICE, practice_dataset(outdated), origins)
            for level_set in ingested.loaded:
                queue_baselines(level_set)
    baselines = Submission.objects.filter(owner=None, version__edition__slug=PRACTICE.slug)
    waiting = Job.objects.filter(run__submission__in=baselines, state=State.QUEUED)
    for job_id in waiting.order_by("pk").values_list("pk", flat=True):
        run_job(job_id)
    return find_version(PRACTICE.slug)


def sample_lines() -> Iterator[str]:
    """A prediction file to try the site with. Every reply says that no model wrote it."""
    predictions = Prediction.objects.filter(
        run__level_set__in=find_version(PRACTICE.slug).tasks,
        run__submission__owner=None,
        run__submission__model=SAMPLE_BASELINE,
    ).order_by("run", "level__position")
    for task, level_id, answer in predictions.values_list(
        "run__level_set__task_name", "level__slug", "answer"
    ):
        reply = (
            f"A sample reply, from a built-in heuristic and not from a model.\n{MARKER} {json.dumps(answer)}"
        )
        yield json.dumps({"task": task, "id": level_id, "reply": reply}) + "\n"


def _outdated_tasks() -> list[scoring.Task]:
    try:
        sources = {level_set.source for level_set in find_version(PRACTICE.slug).tasks}
    except NotLoaded:
        sources = set()
    return [task for task in practice_tasks() if Origin.of_generator(task).source not in sources]
