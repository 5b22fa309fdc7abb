"""The rules of every task, in plain Python: no Django, no database, no network."""

from scoring.level import Level
from scoring.problems import InputError, Problem
from scoring.registry import TASKS, warm_up
from scoring.task import Task
from scoring.verdict import Evidence, Status, Verdict

__all__ = ["TASKS", "Evidence", "InputError", "Level", "Problem", "Status", "Task", "Verdict", "warm_up"]
