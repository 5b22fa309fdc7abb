"""The rules of every task, in plain Python: no Django, no database, no network.

data = scoring.load("simverse")
data["lamp"]["lamp-000"].judge_reply('FINAL_JSON: {"actions": [...]}')
"""

from scoring.dataset import Dataset
from scoring.episodes import CannotPlayError, Observation
from scoring.level import Level
from scoring.predictions import Prediction, read_predictions
from scoring.problems import InputError, Problem
from scoring.registry import TASKS, warm_up
from scoring.sources.load import load
from scoring.spatialworld.scenes.load import load_scenes
from scoring.spatialworld.scenes.sources import SCENE_SOURCES
from scoring.task import Task
from scoring.verdict import Evidence, Status, Verdict

__all__ = [
    "SCENE_SOURCES",
    "TASKS",
    "CannotPlayError",
    "Dataset",
    "Evidence",
    "InputError",
    "Level",
    "Observation",
    "Prediction",
    "Problem",
    "Status",
    "Task",
    "Verdict",
    "load",
    "load_scenes",
    "read_predictions",
    "warm_up",
]
