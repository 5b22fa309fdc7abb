"""Nothing is drawn in mid-air."""

import pytest

from scoring.spatialworld.actions.thor import DIALECT
from scoring.spatialworld.view.indoors import indoor_view
from scoring.spatialworld.view.supports import Support, Supports
from tests.scoring.spatialworld.view.homes import home, plainly_seen, thing
from tests.speed.floating import floating

CELLS = frozenset({(0, 0), (0, 1)})


def apple(x, bottom, z, *on):
    return thing("Apple", (x, bottom + 0.05, z), (0.1, 0.1, 0.1), "pickupable", on=on, id=f"Apple{x}{bottom}")


def drawn_extent(world, name):
    (solid,) = (one for one in indoor_view(world).solids if one.label and one.label.id == name)
    return solid.mesh.extent()


def test_the_measure_finds_what_floats_and_what_stands_on_that(monkeypatch):
    monkeypatch.setattr(Supports, "of", lambda *_: Support())
    stool = thing("Ottoman", (1, 1, 1), (0.4, 0.4, 0.4))
    things = [apple(0, 0, 1), apple(0, 0.5, 1), stool, apple(1, 1.2, 1)]
    assert floating(home(*things).house) == things[1:]


@pytest.mark.parametrize(
    ("holder", "places"),
    [
        (thing("Toilet", (0, 0.52, 1), (0.53, 1.04, 0.97)), [(0.15, 1.04, 1.35)]),
        (thing("SideTable", (0, 0.4, 1), (1, 0.8, 0.4)), [(0, 0.8, 1), (0.2, 0.4, 1)]),
        (thing("Dresser", (0, 0.45, 1), (1, 0.9, 0.4)), [(0, 0.9, 1), (0.2, 0.45, 1)]),
        (thing("CounterTop", (1.75, 0.47, 1.75), (2.5, 0.94, 2.5)), [(1, 0.94, 0.8), (1.6, 0.94, 0.8)]),
    ],
    ids=lambda value: getattr(value, "type", ""),
)
def test_furniture_has_a_surface_just_where_its_loads_are(holder, places):
    loads = [apple(*place, holder.id) for place in places]
    house = home(holder, *loads).house
    assert not floating(house)
    for shift, prop in map(Supports(house, has_yaws=True).of, loads):
        assert shift == pytest.approx([0, 0, 0], abs=0.01)
        assert not len(prop.corners)


def test_a_pillow_as_high_as_the_headboard_lies_on_the_mattress():
    bed = thing("Bed", (0, 0.5, 1.4), (1.4, 1, 2))
    pillow = thing("Pillow", (0, 1.08, 0.9), (0.5, 0.16, 0.3), "pickupable", on=("Bed",))
    assert drawn_extent(home(bed, pillow), "Pillow")[0][1] == pytest.approx(0.55, abs=0.01)


def test_a_shelf_under_a_table_leaves_it_its_top():
    table = thing("DiningTable", (0, 0.38, 1), (1.4, 0.76, 0.7))
    seen = plainly_seen(home(table, thing("Shelf", (0, 0.65, 1), (1.3, 0.12, 0.65)), pitch=45))
    assert seen["DiningTable"] > 5 * seen["Shelf"]


@pytest.mark.parametrize(
    "hung",
    [
        thing("TowelHolder", (0, 1.2, 2.7), (0.6, 0.05, 0.1)),
        thing("TowelHolder", (0, 1.2, 1), (0.6, 0.05, 0.1)),
        thing("Cabinet", (0, 1.9, 1.5), (0.6, 0.6, 0.3)),
        thing("Microwave", (0, 1.6, 2.6), (0.6, 0.3, 0.4)),
        thing("Statue", (0, 1.2, 1.5), (0.1, 0.3, 0.1), "pickupable"),
    ],
    ids=lambda value: value.type,
)
def test_what_the_scene_hangs_on_nothing_gets_a_wall_or_a_prop(hung):
    assert not floating(home(hung, cells=CELLS).house)


def test_what_is_put_on_a_corner_counter_is_not_drawn_over_its_open_floor():
    counter = thing("CounterTop", (1.75, 0.47, 1.75), (2.5, 0.94, 2.5), "receptacle")
    world = home(counter, held := apple(1.8, 0, 1.8), pitch=60)
    world.body = world.body._replace(at=(1.75, 1.25))
    for action in ("Pick(Apple)", "Tilt(up)", "Place(Apple, CounterTop)"):
        assert world.act(DIALECT.read(action)) is None
    assert world.things[held.id].box.centre[2] < 2.3
    low, high = drawn_extent(world, held.id)
    assert low[1] == pytest.approx(0.94, abs=0.01)
    assert max(high[0], high[2]) > 2.45
