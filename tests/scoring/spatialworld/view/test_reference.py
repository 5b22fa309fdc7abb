import contextlib

import pytest

import scoring
from scoring.spatialworld.scenes.record import build_scene
from scoring.spatialworld.view import first_person
from scoring.spatialworld.world.base import RefusedError
from tests.reference import reference_path
from tests.speed.floating import floating


@pytest.fixture(scope="module")
def scenes():
    return scoring.load_scenes(reference_path("data/scenes"))


@pytest.fixture(scope="module")
def data(scenes):
    return scoring.load(reference_path("data/spatialworld"), scenes=scenes)


def golden_targets(level):
    """Each object that the golden sequence handles, and the frame just before it does."""
    world = level.new_world()
    for action in map(level.dialect.read, level.golden_actions):
        if action.objects and action.name != "DropHandObject":
            with contextlib.suppress(RefusedError):
                yield world.target(action), first_person(world)
        world.act(action)


@pytest.mark.parametrize(("task", "stride"), [("ai2thor", 12), ("procthor", 12), ("virtualhome", 3)])
def test_golden_targets_can_be_clicked_and_nearly_all_are_drawn_and_named(data, task, stride):
    drawn = []
    for level in list(data[task].values())[::stride]:
        for target, frame in golden_targets(level):
            (region,) = (region for region in frame.regions if region.id == target.id)
            drawn.append(region.label not in (None, region.box))
    assert sum(drawn) >= 0.9 * len(drawn) > 9


@pytest.mark.parametrize(
    "key", ["procthor/9", "procthor/73", "procthor/126", "ai2thor/FloorPlan17", "virtualhome/0"]
)
def test_next_to_nothing_floats(scenes, key):
    house = build_scene(scenes[key])
    assert len(floating(house, has_yaws=key != "virtualhome/0")) <= len(house.things) // 100
