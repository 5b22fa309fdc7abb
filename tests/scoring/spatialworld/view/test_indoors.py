from itertools import combinations

import numpy as np
import pytest

from scoring.spatialworld.actions.thor import DIALECT
from scoring.spatialworld.view import Rectangle, first_person
from scoring.spatialworld.view.indoors import indoor_view
from scoring.spatialworld.view.partitions import partitions
from scoring.spatialworld.view.raster import rasterise
from scoring.spatialworld.view.render import render
from scoring.spatialworld.view.rooms import floor_of
from scoring.spatialworld.view.view import Solid, View
from scoring.spatialworld.world.base import Body
from scoring.spatialworld.world.house import Opening
from scoring.spatialworld.world.plan import edges
from scoring.spatialworld.world.virtualhome import VirtualHomeWorld
from tests.scoring.spatialworld.view.homes import OUTLINE, home, pixels, plainly_seen, regions, thing

TABLE = thing("DiningTable", (0, 0.4, 1), (1.6, 0.8, 0.8), "receptacle")


def apple(centre, *on, **fields):
    return thing("Apple", centre, (0.1, 0.1, 0.1), "pickupable", on=on, **fields)


def unlabelled(world):
    view = indoor_view(world)
    return pixels(render(View(view.camera, [Solid(solid.mesh) for solid in view.solids])))


def test_a_frame_is_a_repeatable_picture_of_the_cameras_size():
    frame = first_person(home(TABLE))
    assert (frame.content_type, frame.width, frame.height) == ("image/jpeg", 800, 600)
    assert pixels(frame).shape == (600, 800, 3)
    assert first_person(home(TABLE)) == frame


def test_virtualhome_has_its_own_camera():
    frame = first_person(VirtualHomeWorld(home(TABLE).house, Body((0, 0), 0, 30)))
    assert pixels(frame).shape == (480, 640, 3)
    assert [region.id for region in frame.regions] == ["DiningTable"]


def test_only_what_is_in_reach_is_clickable_and_where_it_is_drawn():
    frame = first_person(home(TABLE, apple((0.3, 0.85, 0.8)), apple((0, 0.05, 2.5), id="far")))
    table, near = frame.regions
    assert (table.id, near.id) == ("DiningTable", "Apple")
    left, top, right, bottom = near.box
    red, green, _ = np.median(pixels(frame)[top:bottom, left:right], axis=(0, 1))
    assert left > 400
    assert red > 2 * green


def test_of_a_crowd_only_a_few_are_named_but_all_can_be_clicked():
    crowd = [thing(f"Kind{n}", (n / 25 - 0.6, 0.85, 0.8), (0.03, 0.1, 0.03), "pickupable") for n in range(30)]
    found = regions(home(TABLE, *crowd)).values()
    labels = [region.label for region in found if region.label]
    assert (len(found), len(labels)) == (31, 7)
    assert not any(one.overlaps(other) for one, other in combinations(labels, 2))


def test_of_one_kind_only_the_object_that_an_action_takes_is_named():
    found = regions(home(TABLE, apple((0, 0.85, 0.95), id="far"), apple((0.2, 0.85, 0.7), id="near")))
    assert (bool(found["near"].label), found["far"].label) == (True, None)


def test_a_label_is_plain_and_can_be_read_on_a_phone():
    pants = thing("clothespants", (0, 1, 1), (0.3, 0.3, 0.3), "pickupable", id="1")
    frame = first_person(VirtualHomeWorld(home(pants).house, Body((0, 0), 0, 30)))
    (region,) = frame.regions
    assert region.text == "Trousers"
    assert (region.label.bottom - region.label.top) * 350 / frame.width >= 14


@pytest.mark.parametrize(
    ("holder", "height"),
    [
        (thing("ArmChair", (0, 0.45, 0.9), (0.9, 0.9, 0.9)), 0.4),
        (thing("Bed", (0, 0.6, 1.4), (1.4, 1.2, 2)), 0.5),
        (thing("ShelvingUnit", (0, 0.9, 0.9), (1, 1.8, 0.35)), 0.7),
        (thing("Fridge", (0, 0.9, 1), (0.8, 1.8, 0.6), "openable", "isOpen"), 0.8),
        (thing("Box", (0, 0.8, 0.8), (0.5, 0.15, 0.5), "openable", "isOpen"), 0.74),
    ],
    ids=lambda value: getattr(value, "type", ""),
)
def test_a_small_thing_within_a_large_ones_box_is_seen(holder, height):
    assert plainly_seen(home(holder, apple((0, height + 0.05, 0.85), holder.id)))["Apple"] > 800


def test_a_counter_has_a_hole_for_its_sink():
    counter = thing("CounterTop", (0, 0.45, 0.7), (2, 0.9, 0.7))
    sink = thing("Sink", (0, 0.82, 0.7), (0.6, 0.15, 0.5))
    assert plainly_seen(home(counter, sink, apple((0, 0.81, 0.8), "Sink")))["Apple"] > 800


def test_a_drawer_keeps_its_secret_until_it_slides_open():
    dresser = thing("Dresser", (0, 0.45, 0.9), (1, 0.9, 0.5))
    drawer = thing("Drawer", (0, 0.75, 0.88), (0.6, 0.2, 0.45), "openable")
    world = home(dresser, drawer, apple((0, 0.72, 0.85), "Drawer"), pitch=60)
    assert first_person(world) == first_person(home(dresser, drawer, pitch=60))
    assert world.act(DIALECT.read("OpenObject(Drawer)")) is None
    assert plainly_seen(world)["Apple"] > 800


def test_what_can_be_reached_through_furniture_shows_through_it():
    world = home(TABLE, apple((0, 0.6, 0.95)))
    assert plainly_seen(world)["Apple"] == 0
    region = regions(world)["Apple"]
    assert region.box != region.label
    assert region.box.area > 800


def test_a_corner_counter_leaves_the_floor_inside_its_box_free():
    counter = thing("CounterTop", (0, 0.9, 0), (2.4, 0.04, 2.4))
    cells = frozenset((x, z) for x in range(-8, 3) for z in range(-8, 3))
    view = indoor_view(home(counter, pitch=60, cells=cells))
    floor, worktop = (
        rasterise(view.camera, [solid.mesh for solid in view.solids]).owners[row, 400] for row in (590, 100)
    )
    assert view.solids[floor].mesh is floor_of(home(counter, cells=cells).house)
    assert view.solids[worktop].label.id == "CounterTop"


@pytest.mark.parametrize(
    ("kind", "state", "word"),
    [
        ("Microwave", "isOpen", "open"),
        ("DeskLamp", "isToggled", "on"),
        ("Television", "isBroken", "broken"),
        ("Potato", "isCooked", "cooked"),
        ("Plate", "isDirty", "dirty"),
        ("Bowl", "isFilledWithLiquid", "filled"),
        ("ToiletPaper", "isUsedUp", "used up"),
    ],
)
def test_a_state_shows_in_the_shape_and_in_the_label(kind, state, word):
    before, after = (home(thing(kind, (0, 0.95, 0.8), (0.3, 0.25, 0.3), states=s)) for s in ("", state))
    assert regions(after)[kind].text.endswith(f"({word})")
    assert (np.abs(unlabelled(before) - unlabelled(after)).max(axis=2) > 25).sum() > 500


def test_what_is_held_lies_in_the_hand_with_its_contents():
    bowl = thing("Bowl", (0, 0.85, 0.8), (0.25, 0.1, 0.25), "pickupable receptacle")
    world = home(TABLE, bowl, apple((0, 0.88, 0.8), "Bowl"))
    assert world.act(DIALECT.read("PickupObject(Bowl)")) is None
    world.act(DIALECT.read("LookUp(30)"))
    found = regions(world)
    assert found["Bowl"].text == "Bowl (held)"
    assert found["Bowl"].box.overlaps(found["Apple"].box)
    assert not found["Bowl"].box.overlaps(Rectangle(0, 0, 500, 600))


def test_the_other_agent_is_seen_but_not_clicked():
    world = home(pitch=0)
    world.add_partner()
    assert plainly_seen(world)["agent-2"] > 10_000
    assert not regions(world)


@pytest.mark.parametrize(("x", "seen"), [(0, True), (2, False)])
def test_the_next_room_shows_only_through_the_door(x, seen):
    walls = (*edges(OUTLINE), ((-3, 1.5), (-0.5, 1.5)), ((0.5, 1.5), (3, 1.5)))
    plan = {"walls": walls, "doors": (Opening(((-0.5, 1.5), (0.5, 1.5)), 0, 2.1),), "pitch": 0}
    plant = thing("HousePlant", (x, 1, 2.6), (0.4, 0.8, 0.4))
    assert (first_person(home(plant, **plan)) != first_person(home(**plan))) == seen


def test_a_picture_in_mid_air_gets_a_wall_unless_that_would_hide_something():
    painting = thing("Painting", (0, 1.5, 1), (0.6, 0.6, 0.04))
    cells = frozenset({(0, 0), (0, 1)})
    ((start, end),) = partitions(home(painting, cells=cells).house)
    assert start[1] == pytest.approx(1.03) == end[1]
    assert not list(partitions(home(painting, apple((0, 0.05, 1.6)), cells=cells).house))


def test_a_burners_share_of_the_cooker_never_shows_through_its_pot():
    view = indoor_view(home(thing("StoveBurner", (0, 0.93, 0.8), (0.2, 0.04, 0.2))))
    assert [solid.shows_through for solid in view.solids if solid.label] == [False]
