import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.cube.cube2.solve import ROUTES
from scoring.cube.die import DIRECTIONS, LABELLED, SLOTS, Face, in_net_frame, rolled, states

EAST, NORTH, SKY = np.identity(3, dtype=int)
OUTWARD = {"TOP": SKY, "BOTTOM": -SKY, "FRONT": -NORTH, "BACK": NORTH, "LEFT": -EAST, "RIGHT": EAST}
UPRIGHT = dict.fromkeys(SLOTS, SKY) | {"TOP": NORTH, "BOTTOM": -NORTH}
HEADING = {"N": NORTH, "S": -NORTH, "E": EAST, "W": -EAST}


def quarter_turn(vector, axis):
    """Anticlockwise, looking back along the axis."""
    return np.cross(axis, vector) + axis * (axis @ vector)


def top_of_pattern(slot, rotation):
    pointing = UPRIGHT[slot]
    for _ in range(rotation // 90):
        pointing = quarter_turn(pointing, -OUTWARD[slot])
    return pointing


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_rolls_agree_with_a_rigid_body(direction):
    axis = np.cross(SKY, HEADING[direction])
    for slot, (source, gained) in rolled(LABELLED, direction).items():
        assert (quarter_turn(OUTWARD[source], axis) == OUTWARD[slot]).all()
        assert (quarter_turn(UPRIGHT[source], axis) == top_of_pattern(slot, gained)).all()


def test_upright_side_faces_point_at_the_top_face_on_the_net():
    turns = {slot: face.rotation for slot, face in in_net_frame(LABELLED).items()}
    assert turns == {"TOP": 0, "BOTTOM": 0, "FRONT": 0, "BACK": 180, "LEFT": 90, "RIGHT": 270}


@given(st.text("NSEW", min_size=1, max_size=8))
def test_no_route_is_shorter_than_the_tables(route):
    top = states(LABELLED, route)[-1]["TOP"]
    assert len(ROUTES[top]) <= len(route)
    assert states(LABELLED, ROUTES[top])[-1]["TOP"] == top


def test_even_the_starting_orientation_takes_a_route():
    assert len(ROUTES) == 24
    assert ROUTES[Face("TOP", 0)] == "NS"
