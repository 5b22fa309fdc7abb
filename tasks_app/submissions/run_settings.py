"""An entry's settings, gathered from what each of its answers says of how it was made."""

import json
from collections import defaultdict
from collections.abc import Iterable

from scoring import InputError, Problem
from scoring.core.values import Record, storable
from tasks_app.submissions.models import Submission

MAX_SETTINGS_BYTES = 50_000
MAX_VARIANTS = 20


def add_settings(submission: Submission, settings: Record) -> None:
    """Save what one more answer says of how it was made. The caller holds the lock on the submission."""
    if (merged := merged_settings([submission.settings, settings])) != submission.settings:
        submission.settings = merged
        submission.save(update_fields=["settings"])


def merged_settings(parts: Iterable[Record]) -> Record:
    """A setting on which the parts disagree becomes `{"varies": [...]}`. Raises `InputError`."""
    values: dict[str, list[object]] = defaultdict(list)
    for part in parts:
        for name, value in part.items():
            variants = value["varies"] if isinstance(value, dict) and [*value] == ["varies"] else [value]
            for variant in variants if isinstance(variants, list) else [value]:
                if variant not in values[name] and len(values[name]) < MAX_VARIANTS:
                    values[name].append(variant)
    merged: Record = storable(
        {name: found[0] if len(found) == 1 else {"varies": found} for name, found in values.items()}
    )
    if len(json.dumps(merged)) > MAX_SETTINGS_BYTES:
        raise InputError(Problem(f"An entry’s settings may take up to {MAX_SETTINGS_BYTES:,} bytes."))
    return merged
