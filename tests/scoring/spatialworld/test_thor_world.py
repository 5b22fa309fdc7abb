"""The rules of the THOR world."""

import pytest

from scoring.spatialworld.world.house import Obstacle
from scoring.spatialworld.world.thor import ThorWorld
from tests.scoring.spatialworld.scenes import do, house, thing

MUG = thing("Mug", can="pickupable receptacle canFillWithLiquid dirtyable breakable", states="isDirty")
BESIDE = (0.3, 1.2, 0.8)


def world_of(*things, **fields):
    return ThorWorld(house(*things, **fields))


def test_moves_follow_the_heading_and_a_blocked_one_goes_nowhere():
    world = world_of()
    assert do(world, "Rotate(right)", "Move(forward, 2)", "Move(left, medium)") == [None] * 3
    assert world.body.at == (2, 0.5)
    assert do(world, "Move(forward, large)") == ["You would bump into a wall."]
    assert world.body.at == (2, 0.5)


def test_a_move_cannot_jump_a_gap_in_the_walkable_cells():
    world = world_of(cells=frozenset({(0, 0), (0, 1), (0, 3), (0, 4)}))
    assert [bool(failure) for failure in do(world, "Move(forward, large)", "Move(forward)")] == [True, False]


def test_an_obstacle_that_is_picked_up_frees_the_way():
    world = world_of(MUG, obstacles=(Obstacle(((0, 0.8),), 0.1, "Mug"),))
    blocked, *rest = do(world, "Move(forward, large)", "Pick(Mug)", "Move(forward, large)")
    assert blocked
    assert rest == [None, None]
    assert world.things["Mug"].position[2] == pytest.approx(1.38)


def test_the_camera_tilts_within_its_limits():
    assert [bool(failure) for failure in do(world_of(), "Tilt(up)", "Tilt(up)", "Tilt(down, 90)")] == [
        0,
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("centre", "fields", "reached"),
    [
        ((0, 1.2, 1.1), {}, True),
        ((0, 1.2, 1.15), {}, False),
        ((0, 1.2, -0.8), {}, False),
        ((0, 0.1, 0.8), {}, False),
        ((0, 1.2, 0.8), {"walls": (((-1, 0.5), (1, 0.5)),)}, False),
    ],
)
def test_an_object_must_be_near_in_view_and_not_behind_a_wall(centre, fields, reached):
    assert bool(world_of(thing("Mug", centre), **fields).in_reach()) == reached


def test_a_hidden_object_fails_in_the_same_words_as_an_absent_one():
    world = world_of(
        thing("Fridge", can="openable receptacle"), thing("Egg", can="pickupable", parents=("Fridge",))
    )
    hidden, absent, opened, taken = do(
        world, "Pick(Egg)", "Pick(Pan)", "ChangeState(Fridge, open)", "Pick(Egg)"
    )
    assert hidden == absent.replace("pan", "egg")
    assert (opened, taken) == (None, None)


def test_the_nearest_of_a_type_is_the_target_whatever_its_state():
    world = world_of(
        thing("Cabinet|near", can="openable", states="isOpen"), thing("Cabinet|far", BESIDE, "openable")
    )
    assert do(world, "ChangeState(Cabinet, open)") == ["The cabinet is already open."]


def test_contents_travel_with_their_holder_and_inherit_its_place():
    world = world_of(
        MUG, thing("Egg", can="pickupable", parents=("Mug",)), thing("Shelf", BESIDE, "receptacle")
    )
    _, into_itself, put = do(world, "Pick(Mug)", "Place(Mug, Mug)", "Place(Mug, Shelf)")
    assert into_itself
    assert put is None
    assert world.things["Egg"].parents == ("Mug", "Shelf")
    assert world.held == []


def test_a_dropped_object_lands_on_what_is_under_the_hand():
    world = world_of(MUG, thing("Bed", (0, 0.3, 0.5), "receptacle", size=(1, 0.6, 1)))
    do(world, "Pick(Mug)", "Place(Mug)")
    assert world.things["Mug"].parents == ("Bed",)
    assert world.things["Mug"].box.low[1] == pytest.approx(0.6)


def test_a_slice_is_picked_up_by_the_name_of_the_loaf_and_toasts():
    world = world_of(
        thing("Bread", can="pickupable sliceable"), thing("Toaster", BESIDE, "receptacle toggleable")
    )
    actions = "ChangeState(Bread, sliced)", "Pick(Bread)", "Place(Bread, Toaster)", "ChangeState(Toaster, on)"
    assert do(world, *actions) == [None] * 4
    assert [one.type for one in world.things.values() if "isCooked" in one.states] == ["BreadSliced"]
    assert world.things["Bread"] not in world.shown()


def test_shattering_what_is_held_empties_the_hand():
    world = world_of(MUG)
    do(world, "Pick(Mug)", "ChangeState(Mug, broken)")
    assert (world.held, world.in_reach(), world.state()["objects"][0]["isBroken"]) == ([], [], True)


@pytest.mark.parametrize(
    ("holder", "switch", "liquid", "dirty"),
    [("CoffeeMachine", "CoffeeMachine", "coffee", True), ("SinkBasin", "Faucet", "water", False)],
)
def test_appliances_work_on_what_is_in_them(holder, switch, liquid, dirty):
    world = world_of(MUG, *(thing(name, BESIDE, "receptacle toggleable") for name in {holder, switch}))
    do(world, "Pick(Mug)", f"Place(Mug, {holder})", f"ChangeState({switch}, on)")
    assert (world.things["Mug"].liquid, "isDirty" in world.things["Mug"].states) == (liquid, dirty)


def test_a_microwave_is_never_open_and_on():
    world = world_of(thing("Microwave", can="openable toggleable"))
    changes = [f"ChangeState(Microwave, {state})" for state in ("open", "on", "close", "on", "open")]
    assert [bool(failure) for failure in do(world, *changes)] == [0, 1, 0, 0, 1]


def test_two_agents_have_a_hand_each_and_block_each_other():
    world = world_of(MUG, thing("Pen", (0, 1.2, 1.5), "pickupable"))
    world.add_partner()
    assert world.bodies[2].at == (0, 0.75)
    assert do(world, "Move(forward, medium)", "Pick(Mug)") == ["You would bump into the other agent.", None]
    assert do(world, "Pick(Pen)", agent=2) == [None]
    assert [one["objectType"] for one in world.state()["inventoryObjects"]] == ["Mug", "Pen"]
