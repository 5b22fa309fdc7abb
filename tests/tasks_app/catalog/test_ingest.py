import io
import json
import shutil

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from tasks_app.catalog.media import read_media
from tasks_app.catalog.models import Edition, Level, LevelSet, Scene
from tasks_app.catalog.selectors import find_version
from tests.reference import reference_path
from tests.scoring.spatialworld import scenes
from tests.scoring.spatialworld.records import CHORE, write_files
from tests.support.factories import answers, json_lines, records, write_lines
from tests.support.hubs import MockHub, lfs_pointer

pytestmark = pytest.mark.django_db

BOARD = "/api/v1/editions/simverse/leaderboards/{}/"


def ingest(*arguments):
    output = io.StringIO()
    call_command("ingest", *map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.fixture
def folder(tmp_path):
    for task in ("voi", "lamp"):
        write_lines(tmp_path / "copy" / task / "test.jsonl", records(task))
    return tmp_path / "copy"


def change_lamp(folder):
    changed = records("lamp")
    changed[0]["target"]["x"] += 500
    write_lines(folder / "lamp/test.jsonl", changed)


def test_ingesting_again_changes_nothing(folder):
    assert "SimVerse, version 1: 20 levels" in ingest(folder)
    stored = list(Level.objects.values())

    assert "version 1, unchanged" in ingest(folder)
    assert list(Level.objects.values()) == stored


def test_records_are_stored_exactly(tmp_path):
    record = {"note": "a\0b", "z": -0.0, "a": 10**30} | records("lamp")[0]
    ingest(write_lines(tmp_path / "lamp.jsonl", [record]))

    assert json.dumps(Level.objects.get().record) == json.dumps(record)


def test_changed_levels_make_a_version_and_old_results_stay(folder, upload, client):
    ingest(folder)
    upload(find_version("simverse"), answers("lamp", right=10) + answers("voi", right=10))
    change_lamp(folder)

    output = ingest(folder)

    assert output.startswith("Warning: the lamp levels have changed")
    assert "lamp: reference answer fails: 1 level (lamp-p001)" in output
    assert client.get(BOARD.format("lamp")).json()["entries"] == []
    assert client.get(BOARD.format("lamp"), {"version": 1}).json()["entries"][0]["passed"] == 10
    assert client.get(BOARD.format("voi")).json()["entries"][0]["passed"] == 10
    assert "have since been replaced" in client.get("/leaderboards/simverse/lamp/?version=1").text


def test_tasks_ingested_one_at_a_time_add_up(folder):
    ingest(folder / "lamp")

    assert "kept from before" in ingest(folder / "voi/test.jsonl")
    assert [level_set.task_name for level_set in find_version("simverse").tasks] == ["voi", "lamp"]


def test_a_bad_record_is_named_and_the_rest_load(folder):
    with (folder / "voi/test.jsonl").open("a") as file:
        file.write("{oops\n")

    assert "copy/voi/test.jsonl, line 11: This is not valid JSON" in ingest(folder)
    assert [level_set.ranked_count for level_set in find_version("simverse").tasks] == [10, 10]


def test_a_damaged_copy_never_starts_a_board_afresh(folder):
    ingest(folder)
    (folder / "voi/test.jsonl").write_bytes(json_lines(records("voi"))[:-20])

    with pytest.raises(CommandError, match=r"(?s)would replace the voi levels.*line 10: The JSON is cut off"):
        ingest(folder)

    assert Edition.objects.get().version == 1


def test_an_lfs_pointer_never_reaches_a_model(tmp_path, client):
    pointer = lfs_pointer(b"a picture")
    record = records("lamp")[0] | {"images_relative_to_config": {"image": "a.png"}}
    write_lines(tmp_path / "lamp/test.jsonl", [record])
    (tmp_path / "lamp/a.png").write_bytes(pointer)

    assert "git lfs pull" in ingest(tmp_path)
    assert "only Git LFS pointers" in client.get("/levels/simverse/lamp/").text
    level = Level.objects.get()
    assert level.media == []

    level.media = [{"name": "image", "file": default_storage.save("levels/a.png", ContentFile(pointer))}]
    assert read_media(level, "image") is None  # as an earlier release stored it


def test_a_failure_part_way_leaves_the_edition_as_it_was(folder, monkeypatch):
    ingest(folder)
    change_lamp(folder)
    monkeypatch.setattr("tasks_app.catalog.ingest._new_version", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        ingest(folder)

    assert (LevelSet.objects.count(), Level.objects.count()) == (2, 20)


@pytest.mark.parametrize(
    ("edition", "cause"), [("practice", "kept for"), ("spatialworld", "kept for"), ("a/b", "letters, digits")]
)
def test_some_edition_names_are_refused(folder, edition, cause):
    with pytest.raises(CommandError, match=cause):
        ingest(folder, "--edition", edition)


def test_a_local_copy_is_labelled_without_its_path(folder, client):
    ingest(folder, "--edition", "mine")
    page = client.get("/leaderboards/mine/lamp/").text

    assert "a local copy that was not verified" in page
    assert str(folder.parent) not in page


def test_a_fuller_copy_adds_its_pictures_to_the_same_version(folder):
    assert "lamp: missing media: 10 files" in ingest(folder)
    write_files(folder, {"lamp/images/lamp-p001.png": "picture"})

    assert "lamp: missing media: 9 files" in ingest(folder)
    shutil.rmtree(folder / "lamp/images")
    assert "lamp: missing media: 9 files" in ingest(folder)
    assert Edition.objects.get().version == 1


@pytest.fixture
def chores(tmp_path):
    """Two tasks in one house: the first's golden actions reach its goal there, and the second's do not."""
    goal = {"type": "object_in_hand", "object_type": "Mug"}
    golden = {
        "procthor001": [*["Rotate(left)"] * 2, "Move(forward, large)", "Tilt(down)", "Pick(Mug)", "Done"],
        "procthor002": ["Pick(Mug)", "Done"],
    }
    tasks = {
        f"data/procthor/tasks/{name}/task.json": CHORE
        | {"task_id": name, "scene_index": 7, "success_conditions": [goal]}
        | {"golden_actions": {"steps": len(actions), "actions": actions}}
        for name, actions in golden.items()
    }
    return write_files(tmp_path / "chores", tasks)


@pytest.fixture
def houses(tmp_path):
    files = {"asset-database.json": scenes.ASSETS, "houses/house_7.json": scenes.procthor_house()}
    return write_files(tmp_path / "scenes", files)


@pytest.mark.parametrize("order", [("chores", "houses"), ("houses", "chores")])
def test_scenes_calibrate_levels_in_either_order(request, order):
    for name in order:
        ingest(request.getfixturevalue(name))

    assert list(Scene.objects.values_list("key", "source")) == [("procthor/7", "scenes")]
    assert sorted(Level.objects.values_list("slug", "calibrated", "for_baseline")) == [
        ("procthor001", True, True),
        ("procthor002", False, False),
    ]


def test_scenes_are_stored_again_only_when_they_change(chores, houses):
    ingest(chores)
    assert "1 of 2 calibrated" in ingest(houses)
    stored = list(Scene.objects.values()), list(Level.objects.values())

    assert "Scenes: 1, of which 0 are new or changed" in ingest(houses)
    assert (list(Scene.objects.values()), list(Level.objects.values())) == stored

    write_files(houses, {"houses/house_7.json": scenes.procthor_house() | {"objects": []}})
    assert "0 of 2 calibrated" in ingest(houses)
    assert (Scene.objects.count(), Edition.objects.get().version) == (1, 1)


def test_spatialworld_from_the_hub(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    row = CHORE | {"task_id": "ai2thor03000", "platform": "ai2thor"}
    with MockHub({"Spatialworld/Spatialworld-bench": {"spatialworld-test.jsonl": json_lines([row])}}):
        ingest("hf:Spatialworld/Spatialworld-bench")
        with pytest.raises(CommandError, match="absent/dataset"):
            ingest("hf:absent/dataset")

    assert LevelSet.objects.get().source.startswith("hf:Spatialworld/Spatialworld-bench@")


def test_every_real_task_is_served(client):
    output = ingest(reference_path("data/simverse")) + ingest(reference_path("data/spatialworld"))

    assert "cube2: reference answer fails: 493 levels" in output
    assert [edition["levels"] for edition in client.get("/api/v1/editions/").json()] == [2486, 760]
    for level_set in LevelSet.objects.all():
        for page in (
            level_set.board_url,
            level_set.get_absolute_url(),
            level_set.levels.last().get_absolute_url(),
        ):
            assert client.get(page).status_code == 200
