from django.utils.http import urlencode

from tests.support.factories import answers


def lamp_rows(pattern):
    """A character for each level: + is solved, ? unreadable, and a space left out."""
    rows = {"+": answers("lamp", right=10), "?": answers("lamp", right=0, wrong=10)}
    return [rows[mark][place] for place, mark in enumerate(pattern) if mark != " "]


def naming(*submissions, **more):
    return "?" + urlencode({"entry": [submission.pk for submission in submissions], **more}, doseq=True)


def seal(version):
    version.edition.sealed = True
    version.edition.save(update_fields=["sealed"])


def file_as_reported(submission):
    run = submission.runs.get()
    run.counts["evidence"] = "reported"
    run.save()
