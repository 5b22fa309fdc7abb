"""A submission has one run for each task. A run has predictions, which jobs turn into results."""

from tasks_app.submissions.models.episodes import Episode, Turn
from tasks_app.submissions.models.jobs import Job
from tasks_app.submissions.models.results import Prediction, Result
from tasks_app.submissions.models.runs import Run, RunCount
from tasks_app.submissions.models.submissions import (
    CoAuthor,
    Origin,
    State,
    Submission,
    SubmissionFile,
    Visibility,
)

__all__ = [
    "CoAuthor",
    "Episode",
    "Job",
    "Origin",
    "Prediction",
    "Result",
    "Run",
    "RunCount",
    "State",
    "Submission",
    "SubmissionFile",
    "Turn",
    "Visibility",
]
