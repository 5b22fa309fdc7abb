"""Every task, in the order in which the site shows them, and the families' own loaders."""

from scoring import cutrope, games, lamp, spatialworld, voi
from scoring.core.benchmarks import SPATIALWORLD
from scoring.core.task import Task
from scoring.core.values import Record
from scoring.cube import cube1, cube2
from scoring.games import source as game_source
from scoring.spatialworld import published, source
from scoring.spatialworld.scenes.load import load_scenes as load_scenes

_ALL: list[Task] = [
    voi.TASK,
    cube1.TASK,
    cube2.TASK,
    lamp.TASK,
    cutrope.TASK,
    *spatialworld.TASKS,
    *games.TASKS,
]

TASKS = {task.name: task for task in _ALL}
LOADERS = [source.read_into, game_source.read_into]
"""Each adds the levels of one family that a `Dataset`'s files hold, for those with a layout of their own."""
PUBLISHED = {SPATIALWORLD.slug: published.PUBLISHED}
"""The authors' own results, by benchmark."""


def task_of_record(record: Record) -> Task | None:
    """The task whose dataset a record comes from, told by its keys."""
    return next((task for task in TASKS.values() if task.signature and task.signature <= record.keys()), None)


def warm_up() -> None:
    """Do now whatever would otherwise slow the first answer of some task."""
    for task in TASKS.values():
        if task.warm_up:
            task.warm_up()
