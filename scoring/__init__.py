"""The rules of every task, in plain Python: no Django, no database, no network.

data = scoring.load("simverse")
data["lamp"]["lamp-000"].judge_reply('FINAL_JSON: {"actions": [...]}')
"""

from scoring.core.episode import CannotPlayError, Episode, Observation
from scoring.core.level import Level
from scoring.core.problems import InputError, Problem
from scoring.core.task import Metric, Task
from scoring.core.verdict import Evidence, Status, Verdict
from scoring.datasets.dataset import Dataset
from scoring.datasets.generated import generate
from scoring.datasets.load import load
from scoring.predictions import Prediction, read_predictions
from scoring.registry import TASKS, load_scenes, warm_up
from scoring.spatialworld.play.episode import SceneEpisode
from scoring.spatialworld.play.level import SceneLevel
from scoring.spatialworld.scenes.sources import SCENE_SOURCES

__all__ = [
    "SCENE_SOURCES",
    "TASKS",
    "CannotPlayError",
    "Dataset",
    "Episode",
    "Evidence",
    "InputError",
    "Level",
    "Metric",
    "Observation",
    "Prediction",
    "Problem",
    "SceneEpisode",
    "SceneLevel",
    "Status",
    "Task",
    "Verdict",
    "generate",
    "load",
    "load_scenes",
    "read_predictions",
    "warm_up",
]
