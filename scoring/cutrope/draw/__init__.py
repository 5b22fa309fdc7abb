"""Our own artwork. `scene` lays it out for a world, for the drawings here and for the browser's replay."""

from scoring.cutrope.draw.pictures import answer, clip, cover, stills

__all__ = ["answer", "clip", "cover", "stills"]
