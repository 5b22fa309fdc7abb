import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Status
from scoring.drawing.svg import to_svg
from scoring.voi.pieces import ANGLES
from tests.scoring.voi.records import BAR, HALF_SQUARE, SQUARE, answer, level, place

# The square and the bar, less the two cells that they share.
LEVEL = level([SQUARE, BAR, HALF_SQUARE], [SQUARE, BAR])


def test_order_anchor_and_spelling_of_numbers_do_not_matter():
    verdict = LEVEL.judge(answer(place("S2", "180", "V1", (3.0, "1")), place("S1", 0.0, "V3", (2, 2))))
    assert (verdict.status, verdict.score, verdict.errors) == (Status.PASSED, 1, [])
    assert verdict.detail["target_pixels"] == 3 * 256


def test_pieces_turn_clockwise():
    upright_bar = level([BAR], [[(2, 1), (3, 1), (3, 4), (2, 4)]])
    assert upright_bar.judge(answer(place(angle=90, grid=(2, 4)))).passed
    assert not upright_bar.judge(answer(place(angle=270, grid=(2, 4)))).passed


def test_a_miss_scores_its_overlap_and_says_what_is_wrong():
    verdict = LEVEL.judge(answer(place("S1")))
    assert (verdict.status, verdict.score, verdict.errors) == (Status.FAILED, 0.4, ["pattern_mismatch"])
    assert verdict.reason == "The pieces leave 1 cell of the target empty and fill 2 cells outside it."
    assert [met for _, met in LEVEL.page.checklist(verdict.detail)] == [False, False]


@pytest.mark.parametrize(("leg", "amount"), [(1, "half a cell"), (5, "12½ cells"), (6, "18 cells")])
def test_the_area_of_a_miss_is_exact_along_a_diagonal(leg, amount):
    half = [(0, 0), (leg, 0), (0, leg)]
    whole = level([half], [[(0, 0), (leg, 0), (leg, leg), (0, leg)]])
    assert whole.judge(answer(place())).reason == f"The pieces leave {amount} of the target empty."


def test_what_hangs_off_the_board_costs_nothing():
    corner = level([SQUARE, BAR], [[(5, 5), (6, 5), (6, 6), (5, 6)]])
    assert corner.judge(answer(place(grid=(5, 5)), place("S2", grid=(-(10**400), 10**400)))).passed
    assert "Nothing is filled" in corner.judge(answer(place(grid=(6, 0)))).reason


@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 1), (1, 3)])
def test_a_seam_of_any_slope_passes_and_keeps_the_reference_verdict(width, height):
    half = [(0, 0), (width, 0), (0, height)]
    whole = level([half, half], [[(0, 0), (width, 0), (width, height), (0, height)]])
    verdict = whole.judge(answer(place("S1"), place("S2", 180, grid=(width, height))))
    assert (verdict.status, verdict.score) == (Status.PASSED, 1)
    assert verdict.detail["reference_verdict"]["status"] == "failed"
    assert 0.9 < verdict.detail["reference_verdict"]["score"] < 1
    assert all(met for _, met in whole.page.checklist(verdict.detail))


@pytest.mark.parametrize(
    ("payload", "error"),
    [
        ([], "top_level_keys"),
        (answer(place()) | {"reason": ""}, "top_level_keys"),
        (answer(), "placements_missing_or_empty"),
        (answer("S1"), "placement_not_object"),
        (answer({"shape": "S1"}), "placement_malformed"),
        (answer(place(angle=90.5)), "placement_malformed"),
        (answer(place(angle=math.inf)), "placement_malformed"),
        (answer(place(shape="s1")), "unknown_shape"),
        (answer(place(shape=["S1"])), "unknown_shape"),
        (answer(place(), place(angle=45)), "shape_reused"),
        (answer(place(angle=360)), "angle_not_allowed"),
        (answer(place(vertex={})), "unknown_vertex"),
        (answer(place(grid=(1, 2, 3))), "grid_not_pair"),
        (answer(place(grid=(True, 0))), "grid_not_integer"),
        (answer(place(grid=(4.9, 0)), "S2"), "grid_not_integer"),
    ],
)
def test_the_first_fault_of_form_refuses_the_answer(payload, error):
    verdict = LEVEL.judge(payload)
    assert (verdict.status, verdict.score, verdict.errors) == (Status.INVALID_OUTPUT, 0, [error])


coordinates = st.integers(-4, 9) | st.integers(-(10**30), 10**30)


@given(
    st.lists(st.tuples(st.sampled_from(ANGLES), st.tuples(coordinates, coordinates)), min_size=1, max_size=3)
)
def test_any_placement_is_judged_and_drawn(moves):
    payload = answer(*(place(f"S{n}", angle, grid=point) for n, (angle, point) in enumerate(moves, 1)))
    verdict = LEVEL.judge(payload)
    assert verdict.status in (Status.PASSED, Status.FAILED)
    assert ("not making the target" in to_svg(LEVEL.page.draw_answer(payload))) != verdict.passed


@pytest.mark.parametrize("field", ["shape", "angle", "vertex", "grid"])
def test_hostile_values_get_a_short_printable_refusal(field):
    nested = []
    for _ in range(50_000):
        nested = [nested]
    for value in (None, math.nan, 10**5000, "\0\ud800" * 999, nested, [nested, {}]):
        verdict = LEVEL.judge(answer(place() | {field: value}))
        assert verdict.status is Status.INVALID_OUTPUT
        assert verdict.reason.isprintable()
        assert len(verdict.reason) < 200
