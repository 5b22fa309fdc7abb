import contextlib

import pytest

import scoring
from scoring.spatialworld.view import first_person
from scoring.spatialworld.world.base import RefusedError
from tests.reference import reference_path


@pytest.fixture(scope="module")
def data():
    return scoring.load(reference_path("data/spatialworld"), scenes=reference_path("data/scenes"))


def golden_targets(level):
    """Each object that the golden sequence handles, and the frame just before it does."""
    world = level.new_world()
    for action in map(level.dialect.read, level.golden_actions):
        if action.objects and action.name != "DropHandObject":
            with contextlib.suppress(RefusedError):
                yield world.target(action), first_person(world)
        world.act(action)


@pytest.mark.parametrize(("task", "stride"), [("ai2thor", 12), ("procthor", 12), ("virtualhome", 3)])
def test_golden_targets_are_labelled_and_nearly_all_drawn(data, task, stride):
    drawn = []
    for level in list(data[task].values())[::stride]:
        for target, frame in golden_targets(level):
            (region,) = (region for region in frame.regions if region.id == target.id)
            drawn.append(region.box != region.label)
    assert sum(drawn) >= 0.9 * len(drawn) > 9
