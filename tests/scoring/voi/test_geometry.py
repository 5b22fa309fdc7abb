from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.voi.board import Board
from scoring.voi.outline import corners_of, edge_ends, outline, trapezia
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
    return sum(part.area for part in region)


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
def test_the_outline_and_its_trapezia_are_the_figure_that_is_scored(parts):
    board, figure = Board(4, 32), outline(edge_ends(parts))
    assert board.enclosed(figure).area == board.xor(parts).area
    assert area(trapezia(4, figure)) == pytest.approx(board.xor(parts).area.bit_count() / 32**2, abs=0.5)


def test_trapezia_leave_out_a_second_figure_and_what_is_off_the_board():
    square, half, overhanging = (
        outline(edge_ends([polygon])) for polygon in (SQUARE, HALF_SQUARE, moved(SQUARE, -1, 5))
    )
    assert [corners_of(part) for part in trapezia(6, square, half)] == [[(2, 0), (2, 2), (0, 2)]]
    assert area(trapezia(6, overhanging)) == 1


def test_a_figure_that_only_surrounds_the_board_covers_none_of_it():
    arch = ((-2, -2), (-1, -2), (-1, 7), (7, 7), (7, -2), (8, -2), (8, 8), (-2, 8))
    assert trapezia(6, outline(edge_ends([arch]))) == []


def test_a_hole_is_left_out_of_the_trapezia():
    ring = outline(edge_ends([((0, 0), (4, 0), (4, 4), (0, 4)), moved(SQUARE, 1, 1)]))
    assert [part.bounds for part in trapezia(6, ring)] == [
        (0, 0, 4, 1),
        (0, 1, 1, 3),
        (3, 1, 4, 3),
        (0, 3, 4, 4),
    ]
