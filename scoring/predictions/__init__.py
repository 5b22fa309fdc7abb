"""Reading what researchers upload."""

from scoring.predictions.read import read_files, read_predictions
from scoring.predictions.rows import Prediction, ReplyState

__all__ = ["Prediction", "ReplyState", "read_files", "read_predictions"]
