"""What is fetched from each benchmark's repository, and what is said about it."""

import pytest

from tasks_app.catalog.downloads import PUBLISHED_SOURCES, download
from tasks_app.catalog.downloads.sources import in_spatialworld_tree
from tests.reference import reference_path

SIMVERSE = "SimVer-ano/simverse2026"
SPATIALWORLD = "Hongcheng-Gao/SpatialWorld"

SIMVERSE_NEEDED = [
    "LICENSE",
    "cube1/images/blank_nets/open.png",
    "cutrope/videos/rope-000.mp4",
    "voi/images/voi-000/target.png",
    "voi/test.jsonl",
]
SIMVERSE_REST = ["README.md", "cube1/catalog.json", "cutrope/source/a.json", "voi/data/voi-000.json"]
TREE_NEEDED = [
    "data/ai2thor/dual/tasks/ai2thor05066/task.json",
    "data/ai2thor/tasks/ai2thor00000/init.json",
    "data/ai2thor/tasks/ai2thor02436/task.json",
    "data/carla/tasks/carla00001/image.png",
    "data/embodiedcity/tasks/embodiedcity_2000_checked.json",
    "data/game/Block3D/level_data.py",
    "data/game/game_gt.csv",
    "data/game/maze3d/Level_20.txt",
    "data/game/maze3d_pro_merge/Level_25.txt",
    "data/game/rubik_cube/scramble_data.py",
    "data/procthor/dual/task_mutil_procthor/procthor900/task.json",
    "data/virtualhome/tasks/virtualhome00000/init.json",
    "some/where/task_classification_detail.csv",
]
TREE_REST = [
    "assets/demo.zip",
    "configs/presets/ai2thor00007/task.json",
    "data/ai2thor/tasks/ai2thor00000/image.png",
    "data/ai2thor/tasks/ai2thor00001/task.json",
    "data/ai2thor/tasks/ai2thor02435/task.json",
    "data/ai2thor/tasks/index.json",
    "data/game/maze3d_pro/Level_01.txt",
    "data/procthor/tasks/test/procthor000/task.json",
]


def files(paths):
    return {path: path.encode().ljust(500) for path in paths}


def test_simverse_gives_its_records_and_media(fetch, hub, said):
    hub.repositories[SIMVERSE] = files(SIMVERSE_NEEDED + SIMVERSE_REST)
    result = fetch(PUBLISHED_SOURCES["simverse"])
    assert sorted(hub.fetched) == SIMVERSE_NEEDED
    assert result.source == f"hf:{SIMVERSE}@{hub.commit(SIMVERSE)}"
    assert result.verified
    assert said == [
        f"Fetching SimVerse (hf:{SIMVERSE}@main). Licence: MIT.",
        "Downloading 5 files, 2.4\xa0KB.",
    ]


def test_the_spatialworld_tree_gives_its_tasks_and_no_presets(fetch, github, said):
    github.repositories[SPATIALWORLD] = files(TREE_NEEDED + TREE_REST)
    result = fetch(PUBLISHED_SOURCES["spatialworld"])
    kept = [path.relative_to(result.path).as_posix() for path in result.path.rglob("*") if path.is_file()]
    assert sorted(kept) == TREE_NEEDED
    assert [request.path for request in github.requests] == [
        f"/api/repos/{SPATIALWORLD}/tarball/f47b1e0",
        f"/codeload/{SPATIALWORLD}/legacy.tar.gz/f47b1e0",
    ]
    assert result.source == f"github:{SPATIALWORLD}@{github.commit(SPATIALWORLD)}"
    assert result.verified
    assert "Licence: CC BY-NC 4.0." in said[0]


def test_spatialworld_on_the_hub_gives_its_records_and_archive(fetch, hub):
    needed = ["benchmark.zip", "spatialworld-test.jsonl"]
    hub.repositories["Spatialworld/Spatialworld-bench"] = files([*needed, "README.md", "a/images/teaser.png"])
    assert fetch("hf:Spatialworld/Spatialworld-bench").verified
    assert sorted(hub.fetched) == needed


def test_a_mirror_is_fetched_but_not_verified(fetch, hub, said):
    hub.repositories["someone/mirror"] = files(SIMVERSE_NEEDED + SIMVERSE_REST)
    assert not fetch("hf:someone/mirror").verified
    assert sorted(hub.fetched) == SIMVERSE_NEEDED
    assert "Licence: not known" in said[0]


@pytest.mark.parametrize(("name", "verified"), [("voi/mine.jsonl", False), (".DS_Store", True)])
def test_a_file_added_to_the_cache_costs_the_verification(fetch, hub, name, verified):
    hub.repositories[SIMVERSE] = files(SIMVERSE_NEEDED)
    (fetch(PUBLISHED_SOURCES["simverse"]).path / name).write_text("{}")
    assert fetch(PUBLISHED_SOURCES["simverse"]).verified is verified


def test_size_and_licence_come_before_any_file(hub, cache):
    hub.repositories[SIMVERSE] = files(SIMVERSE_NEEDED)
    heard = []
    download(PUBLISHED_SOURCES["simverse"], cache, lambda line: heard.append((line, len(hub.fetched))))
    assert [fetched for line, fetched in heard if "Licence" in line or "KB" in line] == [0, 0]


def test_every_real_task_file_is_wanted():
    root = reference_path("data/spatialworld")
    paths = [path.relative_to(root).as_posix() for path in root.glob("data/**/*") if path.is_file()]
    wanted = set(filter(in_spatialworld_tree, paths))
    assert wanted == set(paths)
    assert sum(path.endswith(("task.json", "_checked.json")) for path in wanted) == 655
