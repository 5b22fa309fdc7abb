"""Every task, in the order in which the site shows them."""

from scoring import lamp
from scoring.task import Task

_ALL: list[Task] = [
    lamp.TASK,
]

TASKS = {task.name: task for task in _ALL}


def warm_up() -> None:
    """Do now whatever would otherwise slow the first answer of some task."""
    for task in TASKS.values():
        if task.warm_up:
            task.warm_up()
