"""Deleting submissions, files and all. The receivers also see those that go with an account or a queryset."""

from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from tasks_app.submissions.models import Submission, SubmissionFile


@transaction.atomic
def delete_submission(submission: Submission) -> None:
    _lock(submission)  # before Django lists its rows, to which an upload may be adding
    submission.delete()


@receiver(pre_delete, sender=Submission)
def _lock(instance: Submission, **_: Any) -> None:
    """A worker that is scoring it waits, finds its job gone, and writes nothing."""
    list(Submission.objects.select_for_update().filter(pk=instance.pk).values("pk"))


@receiver(post_delete, sender=SubmissionFile)
def _delete_stored_file(instance: SubmissionFile, **_: Any) -> None:
    if name := instance.content.name:
        transaction.on_commit(lambda: default_storage.delete(name), robust=True)
