"""Deleting submissions, files and all."""

from functools import partial

from django.core.files.storage import default_storage
from django.db import transaction

from tasks_app.submissions.models import Prediction, Submission


@transaction.atomic
def delete_submission(submission: Submission) -> None:
    """A worker that is scoring it finds its job gone, and writes nothing."""
    list(Submission.objects.select_for_update().filter(pk=submission.pk))
    for name in submission.files.values_list("content", flat=True):
        transaction.on_commit(partial(default_storage.delete, name), robust=True)
    Prediction.objects.filter(run__submission=submission).only("pk").delete()  # without loading the replies
    submission.delete()
