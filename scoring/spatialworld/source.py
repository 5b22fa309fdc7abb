"""Finding SpatialWorld in a source. One form of it is read; forms are never merged."""

from collections.abc import Iterator

from scoring.core.problems import collecting
from scoring.core.values import counted, listed
from scoring.datasets.dataset import Dataset
from scoring.spatialworld import TASKS
from scoring.spatialworld.forms import card, folders
from scoring.spatialworld.forms.classification import FILE_NAME, Classification, find_classification
from scoring.spatialworld.forms.form import Form, Kind

_TASKS = {task.name: task for task in TASKS}


def read_into(data: Dataset) -> None:
    """Add the SpatialWorld levels that `data.tree` holds, if any. Bad records go to `data.problems`."""
    forms = [*folders.find_forms(data.tree), *card.find_forms(data.tree)]
    if not forms:
        return
    chosen, *others = sorted(forms, key=lambda form: (form.kind, -len(form.entries), len(form.name)))
    classification = find_classification(data.tree)
    _add_levels(data, chosen, classification)
    data.notes += _skipped(data, chosen, others)
    if chosen.kind is Kind.CARD_TABLE:
        data.notes.append(
            f"{chosen.name} has no start poses, goal pictures, EmbodiedCity or two-agent tasks. "
            "The benchmark's repository has them."
        )
    if classification is None:
        data.notes.append(f"There is no {FILE_NAME}, so SpatialWorld's tasks lack the paper's categories.")


def _add_levels(data: Dataset, form: Form, classification: Classification | None) -> None:
    for entry in form.entries:
        with collecting(data.problems):
            record = entry.read()
            if classification is not None:
                record |= classification.get((record["env"], record["id"]), {"in_paper": False})
            data.add(_TASKS[record["env"]], record, entry.file, entry.line)


def _skipped(data: Dataset, chosen: Form, others: list[Form]) -> Iterator[str]:
    for form in others:
        size = counted(len(form.entries), "task")
        yield f"Skipped {form.name} ({size}): SpatialWorld was read from {chosen.name}."
    if strays := folders.find_strays(data.tree, chosen):
        names = listed(strays if len(strays) <= 3 else [*strays[:2], f"{len(strays) - 2:,} more"])
        yield f"Skipped {names}: only folders directly within a platform's tasks/ count as tasks."
