"""“Chosen from 3 runs”: how many runs of the same model an uploader kept back.

Two runs are of the same model if their entries ever had the same name, so renaming one sheds nothing.
"""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Func, Value
from django.db.models.functions import MD5

from tasks_app.submissions.models import CountedRun, Run, Submission
from tasks_app.submissions.models.submissions import is_public


def count_run(run: Run) -> None:
    """For a run that has just been uploaded."""
    entry = run.submission
    if entry.owner:
        earlier = CountedRun.objects.filter(run__submission=entry).values_list("names", flat=True).first()
        names = earlier or [_name_of(entry)]
        CountedRun.objects.create(owner=entry.owner, level_set=run.level_set, run=run, names=names)


def note_name(submission: Submission) -> None:
    """For an entry that may have been renamed."""
    name = _name_of(submission)
    new = CountedRun.objects.filter(run__submission=submission).exclude(names__contains=[name])
    new.update(names=Func("names", Value(name), function="array_append"))


def runs_behind(runs: Sequence[Run]) -> dict[Run, int]:
    """Each run, plus its uploader's other runs of that model on those levels that are private or deleted."""
    notes = CountedRun.objects.filter(level_set__in={run.level_set_id for run in runs})
    notes = notes.filter(owner__in={run.submission.owner_id for run in runs} - {None})
    kept_back, keys_of = defaultdict(set), {}
    rows = notes.annotate(public=is_public("run__submission__"))
    for pk, run_id, owner, level_set, names, public in rows.values_list(
        "pk", "run", "owner", "level_set", "names", "public"
    ):
        keys = [(owner, level_set, name) for name in names]
        keys_of[run_id] = pk, keys
        for key in [] if public else keys:
            kept_back[key].add(pk)

    def count(pk: int, keys: list[tuple[int, int, str]]) -> int:
        return len({pk}.union(*(kept_back[key] for key in keys)))

    return {run: count(*keys_of[run.pk]) if run.pk in keys_of else 1 for run in runs}


def _name_of(submission: Submission) -> str:
    return str(Submission.objects.values_list(MD5("model_key"), flat=True).get(pk=submission.pk))
