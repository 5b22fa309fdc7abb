"""Levels as requests to a model: one at a time, or as the input files of the providers' batch APIs."""

from scoring.batches.files import batch_files
from scoring.batches.providers import PROVIDERS, Provider, Settings
from scoring.batches.questions import Image, Question, pose

__all__ = ["PROVIDERS", "Image", "Provider", "Question", "Settings", "batch_files", "pose"]
