"""The rules of every task, in plain Python: no Django, no database, no network.

data = scoring.load("simverse")
data["lamp"]["lamp-000"].judge_reply('FINAL_JSON: {"actions": [...]}')
"""

from scoring.dataset import Dataset
from scoring.level import Level
from scoring.predictions import Prediction, read_predictions
from scoring.problems import InputError, Problem
from scoring.registry import TASKS, warm_up
from scoring.sources.load import load
from scoring.task import Task
from scoring.verdict import Evidence, Status, Verdict

__all__ = [
    "TASKS",
    "Dataset",
    "Evidence",
    "InputError",
    "Level",
    "Prediction",
    "Problem",
    "Status",
    "Task",
    "Verdict",
    "load",
    "read_predictions",
    "warm_up",
]
