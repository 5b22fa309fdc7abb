"""The board's pixels, as the bits of an integer: row by row from the bottom, each from the left.

The verdict counts pixels, with its own rule for centres on an edge, so shapely cannot stand in for this.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scoring.voi.pieces import Corners, Edge, bounds, edges, moved


class Mask(NamedTuple):
    pixels: int
    """As the reference counts: a pixel whose centre is on a polygon's edge belongs to the polygon."""
    area: int
    """Such a pixel belongs to the edge's right side alone, so pieces that meet leave no seam."""


class Board(NamedTuple):
    size: int
    """In cells."""
    scale: int
    """Pixels along a cell's side."""

    def xor(self, polygons: Iterable[Corners]) -> Mask:
        """What an odd number of the polygons cover."""
        pixels = area = 0
        for polygon in polygons:
            mask = self.mask(polygon)
            pixels ^= mask.pixels
            area ^= mask.area
        return Mask(pixels, area)

    def mask(self, polygon: Corners) -> Mask:
        if self.misses(polygon):
            return Mask(0, 0)
        # A polygon is rasterised once, as far down and left as it can go without a change in what is cut off.
        left, bottom, right, top = bounds(polygon)
        across = left if left > 0 and right <= self.size else 0
        up = bottom if bottom > 0 and top <= self.size else 0
        pixels, area = _polygon_mask(self, moved(polygon, -across, -up))
        shift = (up * self.size * self.scale + across) * self.scale
        return Mask(pixels << shift, area << shift)

    def misses(self, polygon: Corners) -> bool:
        """Whether the polygon's bounding box lies wholly off the board."""
        left, bottom, right, top = bounds(polygon)
        return min(right, top) <= 0 or max(left, bottom) >= self.size

    def quarters(self, area: int) -> int:
        """How many quarter cells an area covers. It is exact if no edge slants at other than 45°."""
        return (area & _quarter_samples(self)).bit_count()

    def enclosed(self, outline: Iterable[Edge]) -> Mask:
        """What closed outlines enclose by the even-odd rule. It is exact for edges of any slope."""
        scale, width = self.scale, self.size * self.scale
        inside, on_edge = [0] * width, [0] * width
        for edge in outline:
            (low_x, low_y), (high_x, high_y) = sorted(edge, key=lambda point: point[1])
            run, rise = high_x - low_x, high_y - low_y
            for row in range(max(low_y * scale, 0), min(high_y * scale, width)):
                # Where the edge crosses the row's centres, counted in pixels from the first centre.
                crossing = (2 * scale * low_x - 1) * rise + (2 * (row - scale * low_y) + 1) * run
                column, remainder = divmod(crossing, 2 * rise)
                if column >= 0:
                    inside[row] ^= (1 << min(column + (remainder > 0), width)) - 1
                    if not remainder and column < width:
                        on_edge[row] |= 1 << column
        area = _joined(inside)
        return Mask(area | _joined(on_edge), area)


@lru_cache(maxsize=2048)
def _polygon_mask(board: Board, polygon: Corners) -> Mask:
    return board.enclosed(edges(polygon))


@lru_cache(maxsize=16)
def _quarter_samples(board: Board) -> int:
    """One pixel in each of the four triangles between a cell's diagonals."""
    scale, middle = board.scale, board.scale // 2
    columns = {0: [middle], middle: [0, scale - 1], scale - 1: [middle]}
    rows = [
        sum(1 << (cell * scale + column) for cell in range(board.size) for column in columns.get(row, ()))
        for row in range(scale)
    ]
    return _joined(rows * board.size)


def _joined(rows: list[int]) -> int:
    return sum(bits << (row * len(rows)) for row, bits in enumerate(rows) if bits)
