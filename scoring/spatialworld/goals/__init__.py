"""What a task asks for, and whether a terminal state gives it."""

from scoring.spatialworld.goals.goal import Goal, Outcome

__all__ = ["Goal", "Outcome"]
