"""First-person pictures of the world models."""

from scoring.spatialworld.view.frame import Frame, Rectangle, Region

__all__ = ["Frame", "Rectangle", "Region"]
