"""The rules of VirtualHome's world and of CARLA's car."""

from functools import partial

import pytest

from scoring.spatialworld.actions import carla, virtualhome
from scoring.spatialworld.goals.outdoor import GroundDestination
from scoring.spatialworld.motion import Pose
from scoring.spatialworld.scenes.opendrive import read_town
from scoring.spatialworld.world.base import Body
from scoring.spatialworld.world.city import RED_LIGHT, VehicleWorld
from scoring.spatialworld.world.house import Obstacle
from scoring.spatialworld.world.plan import Bounds
from scoring.spatialworld.world.virtualhome import VirtualHomeWorld
from tests.scoring.spatialworld.scenes import do, house, opendrive, thing

live = partial(do, dialect=virtualhome.DIALECT)
drive = partial(do, dialect=carla.VEHICLE)


def flat(*things, yaw=0, **fields):
    return VirtualHomeWorld(house(*things, **fields), Body((0, 0), yaw, 30))


def item(number, kind, centre, can):
    return thing(f"{kind}|{number}", centre, can)


def car(x=10, *, lights=False):
    town = read_town(opendrive(lights=lights).encode())
    return VehicleWorld(town, Pose((x, 2.3, 0), 0), GroundDestination([(0, 0)], 5))


def where(world):
    position = world.state()["position"]
    return pytest.approx((position["x"], position["y"], world.body.yaw), abs=0.05)


def test_a_walker_slides_along_furniture_and_stops_when_it_meets_it_squarely():
    obstacles = (Obstacle(Bounds(-3, 0.5, 3, 2).corners),)
    world = flat(yaw=60, obstacles=obstacles)
    assert live(world, "Move(forward, medium)") == [None]
    assert world.body.at == pytest.approx((1.3, 0.3), abs=0.01)
    assert live(world, "Rotate(left, small)", "Rotate(left, small)", "Move(forward)")[-1]


def test_a_type_stays_bound_to_the_object_first_handled():
    world = flat(item(1, "lamp", (0, 1, 1), "toggleable"), item(2, "lamp", (0, 1, -1), "toggleable"))
    *worked, other = live(world, "SwitchOn(lamp)", "Rotate(left)", "Rotate(left)", "SwitchOn(lamp)")
    assert worked == [None] * 3
    assert other == "No lamp is in view and within reach."


def test_two_hands_and_a_container_that_must_be_open():
    foods = [item(1, name, (0, 1, 1), "pickupable") for name in ("pie", "plum", "lime")]
    world = flat(*foods, item(2, "fridge", (0.3, 1, 1), "openable receptacle"))
    actions = (
        "Grab(pie)",
        "Grab(plum)",
        "Grab(lime)",
        "PutIn(pie, fridge)",
        "Open(fridge)",
        "PutIn(pie, fridge)",
    )
    assert [bool(failure) for failure in live(world, *actions, "Close(fridge)")] == [0, 0, 1, 1, 0, 0, 0]
    assert {one.type for one in world.shown()} == {"plum", "lime", "fridge"}


def test_a_car_hops_along_its_lane_and_goes_straight_at_a_fork():
    world = car(30)
    drive(world, "Move(forward, small)")
    assert where(world) == (34, 2, 0)
    drive(world, *["Move(forward, large)"] * 3)
    assert where(world) == (64, 2, 0)


def test_a_car_turns_and_changes_lane_only_where_there_is_one():
    world = car()
    assert [bool(failure) for failure in drive(world, "Rotate(left)", "Move(left)", "Move(right)")] == [
        1,
        1,
        0,
    ]
    assert where(world) == (10, 6, 0)
    assert drive(world, "Move(left)", "Rotate(right)") == [None, None]
    assert where(world) == (48, 12, 90)


def test_a_red_light_changes_only_after_three_actions_that_it_does_not_block():
    world = car(30, lights=True)
    assert drive(world, *["Move(forward)"] * 4, "Rotate(right)") == [RED_LIGHT] * 5
    assert drive(world, "Stop", "Stop", "Stop", "Move(forward)") == [None] * 4
