"""The paper's list of its tasks, with each one's category and type."""

import csv
import io
from typing import TypeAlias

from scoring.core.problems import InputError, Problem
from scoring.core.text import decode
from scoring.core.values import Record, listed
from scoring.datasets.tree import Tree

FILE_NAME = "task_classification_detail.csv"
COLUMNS = ("environment", "task_id", "category", "task_type")

Classification: TypeAlias = dict[tuple[str, str], Record]


def find_classification(tree: Tree) -> Classification | None:
    """What the list adds to a level's record, by environment and id. Of several lists, the outermost."""
    files = [file for name, file in tree.items() if name.endswith(f"/{FILE_NAME}")]
    if not files:
        return None
    file = min(files, key=lambda file: len(file.path.parts))
    rows = csv.DictReader(io.StringIO(decode(file.read(), file.name), newline=""))
    try:
        if missing := [column for column in COLUMNS if column not in (rows.fieldnames or [])]:
            raise ValueError(f"its header lacks {listed(missing)}")
        return dict(map(_read_row, rows))
    except (ValueError, csv.Error) as error:
        problem = Problem(f"The classification is bad: {error}.", file.name, rows.reader.line_num or 1)
        raise InputError(problem) from error


def _read_row(row: dict[str, str]) -> tuple[tuple[str, str], Record]:
    if blank := [column for column in COLUMNS if not row[column]]:
        raise ValueError(f"this row lacks {listed(blank)}")
    environment, task_id, category, task_type = (row[column].strip() for column in COLUMNS)
    key = (environment.replace("mutil-", "multi-"), task_id)  # the list misspells it
    return key, {"in_paper": True, "category": category, "task_type": task_type}
