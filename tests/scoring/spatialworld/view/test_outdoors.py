from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageColor

from scoring.spatialworld.motion import Pose
from scoring.spatialworld.view import first_person
from scoring.spatialworld.view.outdoors import outdoor_view
from scoring.spatialworld.view.roads import ASPHALT
from scoring.spatialworld.view.shapes.figures import LAMPS
from scoring.spatialworld.view.signs import GOAL
from scoring.spatialworld.world.city import DroneWorld, VehicleWorld, WalkerWorld
from scoring.spatialworld.world.town import Lane, Town
from tests.scoring.spatialworld.view.homes import pixels

ROAD = Lane(type="driving", points=((0, -10), (0, 90)), stations=(0, 100), width=4)
TOWN = Town(lanes=(ROAD,), lights=((3, 9),))
START = Pose((0, 0, 0), 0)


def goal(*position):
    return SimpleNamespace(corners=[position], radius=1.0)


def places_of(colour, frame):
    """Rows and columns."""
    return np.argwhere(np.abs(pixels(frame) - ImageColor.getrgb(colour)).max(axis=2) < 25)


def test_a_walker_sees_sky_road_and_grass():
    picture = pixels(first_person(WalkerWorld(TOWN, START, goal(30, 0))))
    assert picture.shape == (720, 1280, 3)
    assert picture[20, 640].argmax() == 2
    assert picture[500, 20].argmax() == 1
    assert np.abs(picture[700, 640] - ImageColor.getrgb(ASPHALT)).max() < 15


@pytest.mark.parametrize(("red", "lit", "dark"), [(True, "red", "green"), (False, "green", "red")])
def test_lights_show_their_state(red, lit, dark):
    world = VehicleWorld(TOWN, START, goal(-30, 0))
    world.lights_red = red
    frame = first_person(world)
    assert len(places_of(LAMPS[lit][0], frame)) > 50 > len(places_of(LAMPS[dark][0], frame))


@pytest.mark.parametrize(
    ("position", "column"), [((40, 0), 400), ((0, 40), 760), ((0, -40), 40), ((-40, -5), 40)]
)
def test_the_marker_is_on_the_goal_or_at_the_edge_towards_it(position, column):
    frame = first_person(VehicleWorld(TOWN, START, goal(*position)))
    assert np.median(places_of(GOAL, frame)[:, 1]) == pytest.approx(column, abs=45)


def test_a_drone_is_told_its_height_and_how_far_the_goal_is():
    world = DroneWorld(Pose((0, 0, -10), 0), goal(40, 0, -40))
    view = outdoor_view(world, None)
    assert (view.caption, view.marker.text) == ("Height 10 m", "Goal 50.0 m, 30 m above")
    assert places_of(GOAL, first_person(world))[:, 0].min() < 20


def test_a_drone_below_zero_still_has_ground_under_it():
    picture = pixels(first_person(DroneWorld(Pose((0, 0, 20), 0), goal(-40, 0, 0))))
    assert picture[550, 400].argmax() == 1


def test_the_goals_picture_is_set_into_a_corner():
    photograph = BytesIO()
    Image.new("RGB", (1600, 900), "#ff00ff").save(photograph, "PNG")
    world = VehicleWorld(TOWN, START, goal(30, 0))
    rows, columns = places_of("#ff00ff", first_person(world, photograph.getvalue())).T
    assert len(rows) > 20_000
    assert rows.max() < 220
    assert columns.min() > 500


def test_an_unreadable_picture_is_replaced_by_a_note():
    world = VehicleWorld(TOWN, START, goal(30, 0))
    changed = np.argwhere(pixels(first_person(world, b"not a picture")) != pixels(first_person(world)))
    assert 0 < changed[:, 0].max() < 60
