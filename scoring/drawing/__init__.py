"""A task draws once, as a list of shapes. `svg` writes them for pages and `png` for models."""

from scoring.drawing.palette import PALETTE
from scoring.drawing.shapes import Circle, Drawing, Group, Line, Point, Polygon, Rect, Shape, Text

__all__ = ["PALETTE", "Circle", "Drawing", "Group", "Line", "Point", "Polygon", "Rect", "Shape", "Text"]
