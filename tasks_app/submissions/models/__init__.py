"""A submission has one run for each task. A run has predictions, which jobs turn into results."""

from tasks_app.submissions.models.episodes import Episode, Turn
from tasks_app.submissions.models.jobs import Job
from tasks_app.submissions.models.results import Prediction, Result
from tasks_app.submissions.models.runs import CountedRun, Run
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
    "CountedRun",
    "Episode",
    "Job",
    "Origin",
    "Prediction",
    "Result",
    "Run",
    "State",
    "Submission",
    "SubmissionFile",
    "Turn",
    "Visibility",
]
