"""Reading the sources' files into scene records."""

import gzip
import json
import zipfile

import numpy as np
import pytest

import scoring
from scoring.spatialworld.scenes.record import build_scene
from tests.scoring.spatialworld import scenes
from tests.scoring.spatialworld.records import CHORE, write_files

FILES = {
    "a/ai2thor-object-metadata.json": scenes.thor_dump(),
    "a/asset-database.json": scenes.ASSETS,
    "b/c/house_7.json": scenes.procthor_house(),
    "TestScene1_graph.json": scenes.flat_graph(),
    "properties_data_unity.json": {"fridge": ["CAN_OPEN"]},
    "Town02.xodr": scenes.opendrive(lights=True),
}
LAYOUT = "FloorPlan1-layout.npy"


@pytest.fixture
def folder(tmp_path):
    (write_files(tmp_path, FILES) / LAYOUT).write_bytes(scenes.npy([[0.25, 0.25]]))
    return tmp_path


def built(folder, key):
    return build_scene(json.loads(json.dumps(scoring.load_scenes(folder)[key])))


def test_every_platform_is_found_in_any_sub_folder(folder):
    found = scoring.load_scenes(folder)
    assert set(found) == {"ai2thor/FloorPlan1", "procthor/7", "virtualhome/0", "carla/Town02"}
    assert all(record["format"] == 1 and record["source"] for record in found.values())
    assert scoring.load_scenes(folder / "Town02.xodr") == {"carla/Town02": found["carla/Town02"]}


def test_a_room_starts_where_the_distances_say_and_widens_only_into_free_space(folder):
    room = built(folder, "ai2thor/FloorPlan1")
    assert (room.start, room.start_yaw) == ((0.5, 0.25), 270)
    assert (0, 1) in room.cells
    assert (3, 1) not in room.cells


def test_a_house_has_its_doorway_leaf_basin_and_the_affordances_that_the_database_lacks(folder):
    house = built(folder, "procthor/7")
    sink, mug, basin = house.things
    assert house.walls == (((4, 0), (4, 1)), ((4, 2), (4, 4)))
    assert house.doors[0].leaves == (((4, 1.05), (3.15, 1.05)),)
    assert (sink.box.size, basin.type, mug.parents) == ((0.6, 1, 1), "SinkBasin", (sink.id,))
    assert "pickupable" in mug.can


def test_the_flat_takes_its_rooms_from_the_floor(folder):
    flat = built(folder, "virtualhome/0")
    assert (flat.bounds, flat.doors[0].shut, flat.things[0].can) == ((-3, -3, 3, 3), True, {"openable"})


def test_a_wheel_and_the_training_file_give_the_same_house_from_two_places(folder, tmp_path_factory):
    first, second = tmp_path_factory.mktemp("wheel"), tmp_path_factory.mktemp("houses")
    with zipfile.ZipFile(first / "procthor-0.whl", "w") as wheel:
        wheel.writestr("procthor/databases/asset-database.json", json.dumps(scenes.ASSETS))
    lines = (json.dumps(scenes.procthor_house()) + "\n") * 8
    for split in ("train", "val"):
        (second / f"{split}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    assert scoring.load_scenes(first, second)["procthor/7"] == scoring.load_scenes(folder)["procthor/7"]


def test_renamed_files_are_told_by_content(folder):
    expected = scoring.load_scenes(folder)
    for old, new in [("a/ai2thor-object-metadata", "x"), ("a/asset-database", "y"), ("b/c/house_7", "7")]:
        (folder / f"{old}.json").rename(folder / f"{new}.json")
    assert scoring.load_scenes(folder) == expected


def test_other_files_are_no_scenes(tmp_path):
    write_files(tmp_path, {"ai2thor/tasks/ai2thor1/task.json": CHORE, "train.jsonl": "{}", "x.json": "{"})
    assert scoring.load_scenes(tmp_path) == {}
    with pytest.raises(scoring.InputError, match="No scenes of a kind that we read"):
        scoring.load(tmp_path, scenes=tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (LAYOUT, scenes.npy(np.array([{}], dtype=object)), "allow_pickle"),
        (LAYOUT, scenes.npy([[np.nan, 0]]), "Expected `float`"),
        (LAYOUT, scenes.npy([1.0, 2.0]), "two floats"),
        (LAYOUT, b"", "EOF"),
        ("FloorPlan2-layout.npy", scenes.npy([[0.0, 0.0]]), "has no FloorPlan2"),
        ("a/ai2thor-object-metadata.json", b'{"kitchens": [[]]}', "no Floor"),
        ("b/c/house_7.json", b'{"rooms": 3}', "Expected `array`"),
        ("b/c/house_7.json", gzip.compress(b"{}")[:-6], "ended"),
        ("train.jsonl.gz", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("TestScene1_graph.json", b'{"nodes": [], "edges": []}', "no rooms"),
        ("Town02.xodr", b'<!DOCTYPE a [<!ENTITY b "c">]><OpenDRIVE/>', "document type"),
        ("Town02.xodr", b"<OpenDRIVE>", "well-formed"),
        ("Town02.xodr", scenes.opendrive().replace("<line/>", "<spiral/>").encode(), "neither a line"),
        ("Town02.xodr", scenes.opendrive().replace('length="40"', 'length="1e99"').encode(), "length"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(folder, name, content, cause):
    (folder / name).write_bytes(content)
    with pytest.raises(scoring.InputError, match=cause) as raised:
        scoring.load_scenes(folder)
    assert raised.value.problems[0].file.endswith(name)


def test_a_house_without_the_asset_database_says_so(folder):
    with pytest.raises(scoring.InputError, match=r"needs asset-database\.json"):
        scoring.load_scenes(folder / "b")
