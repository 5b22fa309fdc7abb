"""Levels as requests to a model: one at a time, or as the input files of the providers' batch APIs."""

from scoring.core.episode import Image
from spatial_arena.batches.files import batch_files
from spatial_arena.batches.providers import PROVIDERS, Provider
from spatial_arena.batches.questions import Question, pose
from spatial_arena.settings import Settings

__all__ = ["PROVIDERS", "Image", "Provider", "Question", "Settings", "batch_files", "pose"]
