from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.voi.board import Board
from scoring.voi.outline import bands, edge_ends, outline
from scoring.voi.pieces import edges, moved
from tests.scoring.voi.records import HALF_SQUARE, SQUARE

coordinates = st.integers(-2, 6)
polygons = st.lists(st.tuples(coordinates, coordinates), min_size=3, max_size=6).map(tuple)


def covers(polygon, x, y):
    """The definition, slowly: inside by the even-odd rule, or on an edge."""
    inside = False
    for (x1, y1), (x2, y2) in edges(polygon):
        if (y1 < y) != (y2 < y):
            crossing = x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            if crossing == x:
                return True
            inside ^= x < crossing
    return inside


def area(region):
    return sum((band.top - band.bottom) * (sum(band.right) - sum(band.left)) / 2 for band in region)


def test_half_a_cell_owns_the_pixels_on_its_diagonal():
    assert Board(6, 16).mask(((2, 2), (3, 2), (2, 3))).pixels.bit_count() == 136


@settings(max_examples=60, deadline=None)
@given(polygons)
def test_masks_follow_the_definition_for_any_polygon(polygon):
    centres = [Fraction(2 * index + 1, 8) for index in range(16)]
    expected = sum(covers(polygon, x, y) << bit for bit, (y, x) in enumerate(product(centres, centres)))
    assert Board(4, 4).mask(polygon).pixels == expected


@settings(deadline=None)
@given(st.lists(polygons, min_size=1, max_size=3))
def test_the_outline_and_its_bands_are_the_figure_that_is_scored(parts):
    board, figure = Board(4, 32), outline(edge_ends(parts))
    assert board.enclosed(figure).area == board.xor(parts).area
    assert area(bands(4, figure)) == pytest.approx(board.xor(parts).area.bit_count() / 32**2, abs=0.5)


def test_bands_leave_out_a_second_figure_and_what_is_off_the_board():
    square, half, overhanging = (
        outline(edge_ends([polygon])) for polygon in (SQUARE, HALF_SQUARE, moved(SQUARE, -1, 5))
    )
    assert [band.corners() for band in bands(6, square, half)] == [[(2, 0), (2, 2), (0, 2)]]
    assert area(bands(6, overhanging)) == 1
