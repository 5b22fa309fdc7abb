import json

from scoring.voi.play import preview, setup
from tests.scoring.voi.records import BAR, SQUARE, answer, level, place

UNIT = [(0, 0), (1, 0), (1, 1), (0, 1)]
LOWER_HALF = [(0, 0), (2, 0), (2, 1), (0, 1)]
UPPER_HALF = [(0, 1), (2, 1), (2, 2), (0, 2)]


def test_the_setup_does_not_tell_which_pieces_made_the_target():
    whole = level([SQUARE, BAR], [SQUARE], meta={"requiredShapeCount": 2, "seed": 1})
    halved = level([SQUARE, BAR], [UPPER_HALF, LOWER_HALF], answer=answer(place()))

    assert json.dumps(setup(whole)) == json.dumps(setup(halved))
    assert setup(halved)["silhouette"] == [[list(point) for point in SQUARE]]


def test_the_preview_tells_what_is_left_empty_from_what_is_filled_wrongly():
    misses = preview(level([BAR], [SQUARE]), answer(place()))

    assert misses == {"missing": [UPPER_HALF], "extra": [[(2, 0), (3, 0), (3, 1), (2, 1)]]}


def test_a_solution_misses_nothing_whatever_lies_far_off_the_board():
    placements = answer(place(), place("S2", grid=(10**400, 0)))

    assert preview(level([SQUARE, UNIT], [SQUARE]), placements) == {"missing": [], "extra": []}
