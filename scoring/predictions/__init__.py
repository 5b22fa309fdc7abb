"""Reading what researchers upload: files become records, and records become rows that each answer a level."""

from scoring.core.verdict import ReplyState
from scoring.predictions.read import examine, files_on_disk, read_predictions
from scoring.predictions.reading import Options, Prediction, Reading
from scoring.predictions.repeats import combine
from scoring.predictions.shelf import Shelf

__all__ = ["Options", "Prediction", "Reading", "ReplyState", "combine", "examine", "files_on_disk"]
__all__ += ["Shelf", "read_predictions"]
