import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.spatialworld.view.mesh import Finish, block, painted, sheet
from scoring.spatialworld.view.raster import NOBODY, rasterise
from scoring.spatialworld.view.view import Pinhole
from scoring.spatialworld.world.camera import Camera
from scoring.spatialworld.world.plan import Bounds

CAMERA = Pinhole((0, 0, 0), 0, 0, 100, 70, 50)


def square(depth, colour="#ff0000"):
    return painted([(0, 0, depth), (1, 0, depth), (1, 1, depth), (0, 1, depth)], colour, Finish.GLOWING)


def test_a_square_covers_exactly_its_pixels():
    expected = np.full((70, 100), NOBODY)
    expected[10:35, 50:75] = 0
    assert (rasterise(CAMERA, [square(2)]).owners == expected).all()


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_face_wins_in_either_order(order):
    picture = rasterise(CAMERA, [square(2), square(3, "#0000ff")][::order]).picture
    red, _, blue = picture.getpixel((58, 27))
    assert red > 200 > 20 > blue


def test_a_floor_that_passes_behind_the_camera_fills_the_lower_half():
    owners = rasterise(CAMERA, [sheet(Bounds(-500, -500, 500, 500), -1, "#888888")]).owners
    assert (owners[36:] == 0).all()
    assert (owners[:35] == NOBODY).all()


@pytest.mark.parametrize("depth", [-2, 0, 0.01])
def test_nothing_nearer_than_the_near_plane_is_drawn(depth):
    assert (rasterise(CAMERA, [square(depth)]).owners == NOBODY).all()


@settings(deadline=None, max_examples=30)
@given(st.floats(0, 360), st.floats(-60, 60))
def test_a_closed_box_has_no_cracks(yaw, pitch):
    camera = Pinhole((0.3, 0.1, -0.2), yaw, pitch, 100, 70, 50)
    assert (rasterise(camera, [block((-1, -1, -1), (1, 1, 1), "#888888")]).owners == 0).all()


def test_the_picture_holds_what_the_rules_say_is_in_view():
    camera = Camera((1, 1.5, -2), 70, 30, 800, 600)
    points = [tuple(point) for point in np.random.default_rng(0).uniform(-5, 5, (2000, 3))]
    column, row, depth = Pinhole.of(camera).project(points).T
    inside = (column >= 0) & (column <= 800 * depth) & (row >= 0) & (row <= 600 * depth)
    assert [point for point, kept in zip(points, inside, strict=True) if kept] == list(camera.in_view(points))
