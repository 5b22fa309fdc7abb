"""How much an account has stored, and whether it may store more."""

from django.conf import settings
from django.db.models import F, Sum
from django.template.defaultfilters import filesizeformat

import scoring
from tasks_app.common.fields import stored_bytes
from tasks_app.submissions.models import Episode, Prediction, Submission, SubmissionFile, Turn

ROW_BYTES = 500  # what a row takes apart from its texts, with its indexes and any result


def check_room(submission: Submission, more: int = 0) -> None:
    """Raises `InputError` if its owner's files and rows, with `more` bytes, pass an account's limit."""
    if not (owner := submission.owner_id):
        return
    files = SubmissionFile.objects.filter(submission__owner=owner).aggregate(size=Sum("size", default=0))
    rows = Submission.objects.filter(owner=owner).aggregate(size=Sum("row_bytes", default=0))
    if files["size"] + rows["size"] + more > settings.MAX_BYTES_PER_USER:
        limit = filesizeformat(settings.MAX_BYTES_PER_USER)
        message = f"Your entries would pass the {limit} that an account may store. Delete a submission first."
        raise scoring.InputError(scoring.Problem(message))


def charge(submission: Submission, size: int) -> None:
    """Count a new row whose texts take `size` bytes. Raises `InputError` if there is no room for it."""
    check_room(submission, ROW_BYTES + size)
    Submission.objects.filter(pk=submission.pk).update(row_bytes=F("row_bytes") + ROW_BYTES + size)


def recount(submission: Submission) -> None:
    """Measure all of an entry's rows, as the database holds them."""
    predictions = Prediction.objects.filter(run__submission=submission).aggregate(
        size=Sum(ROW_BYTES + stored_bytes("reply", "reasoning", "answer"), default=0)
    )
    turns = Turn.objects.filter(episode__run__submission=submission).aggregate(
        size=Sum(ROW_BYTES + stored_bytes("reply", "reasoning", "action"), default=0)
    )
    episodes = ROW_BYTES * Episode.objects.filter(run__submission=submission).count()
    submission.row_bytes = predictions["size"] + turns["size"] + episodes
    submission.save(update_fields=["row_bytes"])
