"""A maze's map, and where its walker stands."""

from typing import NamedTuple

from scoring.core.values import quoted

WALL, OPEN, START, EXIT, STAIRS = "# SET"
HEADINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))
COMPASS = ("north", "east", "south", "west")
MAX_CELLS = 10_000


class Pose(NamedTuple):
    x: int
    y: int
    z: int
    facing: int
    """An index of `HEADINGS`."""


class Grid:
    """Floors, lowest first, of rows of text. Outside them is wall."""

    def __init__(self, floors: list[list[str]]) -> None:
        self.cells = {
            (x, y, z): cell
            for z, rows in enumerate(floors)
            for y, row in enumerate(rows)
            for x, cell in enumerate(row)
            if cell != WALL
        }
        marks = list(self.cells.values())
        if strange := set(marks) - {OPEN, START, EXIT, STAIRS}:
            raise ValueError(f"a map is made of '#', ' ', 'S', 'E' and 'T', not {quoted(min(strange))}")
        if (marks.count(START), marks.count(EXIT)) != (1, 1) or len(marks) > MAX_CELLS:
            raise ValueError(f"a map needs one 'S' and one 'E', among at most {MAX_CELLS:,} open cells")
        self.start, self.exit = (list(self.cells)[marks.index(mark)] for mark in (START, EXIT))
        self.floors, self.height = len(floors), max(map(len, floors))
        self.width = max(len(row) for rows in floors for row in rows)

    def at(self, x: int, y: int, z: int) -> str:
        return self.cells.get((x, y, z), WALL)

    def seen_from(self, pose: Pose, ahead: int, right: int = 0) -> str:
        """The cell so far ahead of a pose, and so far to its right."""
        dx, dy = HEADINGS[pose.facing]
        return self.at(pose.x + dx * ahead - dy * right, pose.y + dy * ahead + dx * right, pose.z)
