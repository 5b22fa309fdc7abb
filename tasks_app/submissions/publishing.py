"""Changing what an owner says of an entry, and who may see it."""

import secrets
from collections.abc import Iterable

import scoring
from tasks_app.submissions.models import Origin, Submission, Visibility
from tasks_app.submissions.rescoring import rescore
from tasks_app.submissions.run_counts import note_name

VOUCHED_FOR = {"model", "tools", "token_limit", "visual_input", "reach"}


def save_changes(submission: Submission, changed: Iterable[str]) -> None:
    """Save the named fields alone, since a worker may be changing the state. Raises `InputError`."""
    fields = set(changed)
    if submission.visibility == Visibility.PUBLIC and submission.needs_consent:
        message = (
            "These logs show signs of a fault in SpatialWorld’s harness, which records false failures. "
            "See the submission’s page, then publish it there, or set 'accept_suspects'."
        )
        raise scoring.InputError(scoring.Problem(message))
    if "reach" in fields:
        runs = [run for run in submission.runs.select_related("level_set") if run.level_set.task.uses_reach]
        if submission.origin != Origin.UPLOADED or any(run.played for run in runs):
            raise scoring.InputError(scoring.Problem("Its episodes were played at this reach, so it stays."))
        if runs and submission.is_pending:
            raise scoring.InputError(scoring.Problem("The reach can be changed once scoring has ended."))
    if fields & VOUCHED_FOR:  # staff vouched for the entry as it was
        submission.verified = submission.cleared = False
        fields |= {"verified", "cleared"}
    submission.save(update_fields=[*fields, "updated_at"])
    if "model" in fields:
        note_name(submission)
    if "reach" in fields and runs:
        rescore(submission, runs)


def set_review_link(submission: Submission, *, wanted: bool) -> None:
    """A link that is there stays, since it may be in a paper already."""
    submission.review_key = (submission.review_key or secrets.token_urlsafe(18)) if wanted else ""
    submission.save(update_fields=["review_key"])
