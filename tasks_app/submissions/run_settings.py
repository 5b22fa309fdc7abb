"""An entry's settings, gathered from what each of its answers says of how it was made."""

import json
from collections.abc import Iterable

from scoring import InputError, Problem
from scoring.core.run_settings import gathered_settings
from scoring.core.values import Record, storable
from tasks_app.submissions.models import Submission

MAX_SETTINGS_BYTES = 50_000


def add_settings(submission: Submission, settings: Record) -> None:
    """Save what one more answer says of how it was made. The caller holds the lock on the submission."""
    if (merged := merged_settings([submission.settings, settings])) != submission.settings:
        submission.settings = merged
        submission.save(update_fields=["settings"])


def merged_settings(parts: Iterable[Record]) -> Record:
    """As they are stored. Raises `InputError` if they are too large."""
    merged: Record = storable(gathered_settings(parts))
    if len(json.dumps(merged)) > MAX_SETTINGS_BYTES:
        raise InputError(Problem(f"An entry’s settings may take up to {MAX_SETTINGS_BYTES:,} bytes."))
    return merged
