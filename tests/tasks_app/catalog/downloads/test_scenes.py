"""Scene sources, and `--fetch` as a whole."""

import gzip
import hashlib
import io
import json
import re
import subprocess
import tarfile
import zipfile
from dataclasses import replace
from importlib.util import find_spec

import pytest
from django.core.management import CommandError, call_command

import scoring
from scoring.spatialworld.scenes import sources
from tasks_app.catalog.downloads import PUBLISHED_SOURCES, DownloadError, download_scene_source, hosts
from tasks_app.catalog.downloads.sources import Source
from tasks_app.catalog.models import Gap, Level, LevelSet, Scene
from tasks_app.catalog.selectors import find_version
from tests.scoring.spatialworld import scenes
from tests.scoring.spatialworld.records import CHORE
from tests.support.factories import json_lines, records, write_lines
from tests.support.hubs import Reply

WHEEL_NAME = "procthor-0.0.1.dev2-py3-none-any.whl"
HOUSES = gzip.compress(json_lines([scenes.procthor_house()] * 4))


def wheel_bytes():
    about = "procthor-0.0.1.dev2.dist-info"
    members = {
        "procthor/databases/asset-database.json": json.dumps(scenes.ASSETS),
        "procthor/databases/ai2thor-object-metadata.json": json.dumps(scenes.thor_dump()),
        f"{about}/METADATA": "Metadata-Version: 2.1\nName: procthor\nVersion: 0.0.1.dev2\n"
        "Requires-Dist: absent\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


WHEEL = wheel_bytes()
PACKAGE = replace(sources.PROCTHOR_PACKAGE, sha256=hashlib.sha256(WHEEL).hexdigest())
LARGE_FILE = replace(sources.PROCTHOR_HOUSES, sha256=hashlib.sha256(HOUSES).hexdigest())


def repository(address):
    return Source.parse(address).repository


@pytest.fixture(autouse=True)
def wheels(hub, github, tmp_path, monkeypatch):
    """Serves a small file of our own at every pinned address, and gives the folder in which pip looks."""
    task = json.dumps(CHORE | {"task_id": "ai2thor03000", "scene": "FloorPlan1"}).encode()
    hub.repositories[repository(PUBLISHED_SOURCES["simverse"])] = {
        "lamp/test.jsonl": json_lines(records("lamp"))
    }
    served = {
        PUBLISHED_SOURCES["spatialworld"]: {"data/ai2thor/tasks/ai2thor03000/task.json": task},
        sources.ALFRED_LAYOUTS.address: {"gen/layouts/FloorPlan1-layout.npy": scenes.npy([[0.25, 0.25]])},
        LARGE_FILE.address: {"train.jsonl.gz": HOUSES, "val.jsonl.gz": b"not needed"},
        sources.VIRTUALHOME_GRAPH.address: {
            "example_graphs/TestScene1_graph.json": json.dumps(scenes.flat_graph()).encode(),
            "virtualhome/resources/properties_data_unity.json": b'{"fridge": ["CAN_OPEN"]}',
        },
        sources.TOWNS_WITH_LIGHTS.address: {"assets/maps/CARLA/Town01.xodr": scenes.opendrive().encode()},
        sources.TOWNS_WITHOUT_LIGHTS.address: {"OpenDrive/Town03.xodr": scenes.opendrive().encode()},
    }
    github.repositories.update({repository(address): files for address, files in served.items()})
    (folder := tmp_path / "wheels").mkdir()
    (folder / WHEEL_NAME).write_bytes(WHEEL)
    with monkeypatch.context() as patch:
        patch.setenv("PIP_FIND_LINKS", str(folder))
        patch.setitem(scoring.SCENE_SOURCES, "ai2thor", (PACKAGE, sources.ALFRED_LAYOUTS))
        patch.setitem(scoring.SCENE_SOURCES, "procthor", (PACKAGE, LARGE_FILE))
        yield folder


@pytest.fixture
def get(cache, said):
    return lambda source: download_scene_source(source, cache, said.append)


@pytest.fixture
def fetch_all(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def fetch_all(*arguments):
        call_command("fetch", *arguments, stdout=(output := io.StringIO()))
        return output.getvalue()

    return fetch_all


def stored_scenes():
    return sorted(Scene.objects.values_list("key", flat=True))


def test_a_large_file_comes_in_place_of_its_pointer(get, said, github):
    assert (get(LARGE_FILE) / "train.jsonl.gz").read_bytes() == HOUSES
    assert re.fullmatch(r"Fetching ProcTHOR-10K's houses .* Licence: Apache-2.0.", said[0])
    assert github.fetched == ["train.jsonl.gz"]


def test_a_large_file_with_another_checksum_is_refused(get):
    with pytest.raises(DownloadError, match="does not match its pinned checksum"):
        get(sources.PROCTHOR_HOUSES)


def test_a_wheel_is_announced_checked_mended_and_not_installed(get, said, github, monkeypatch):
    github.interfere(WHEEL_NAME, Reply(body=WHEEL))
    with monkeypatch.context() as patch:
        patch.setenv("PIP_FIND_LINKS", f"{github.url}/{WHEEL_NAME}")
        patch.setenv("PIP_NO_CACHE_DIR", "1")
        wheel = get(PACKAGE)

    assert wheel.read_bytes() == WHEEL
    assert "Licence: Apache-2.0" in said[0]
    assert find_spec("procthor") is None

    wheel.write_bytes(b"damaged")
    assert get(PACKAGE).read_bytes() == WHEEL


def test_a_wheel_with_another_checksum_is_not_kept(get, cache):
    with pytest.raises(DownloadError, match="does not match its pinned checksum"):
        get(sources.PROCTHOR_PACKAGE)

    assert not list(cache.rglob("*.whl"))


def test_fetch_loads_everything_and_then_asks_for_nothing(fetch_all, hub, github, monkeypatch):
    output = fetch_all()

    assert output.index("MIT") < output.index("SimVerse, version 1") < output.index("CC BY-NC")
    assert "Warning" not in output
    assert sorted(LevelSet.objects.values_list("task_name", "verified")) == [
        ("ai2thor", True),
        ("lamp", True),
    ]
    assert stored_scenes() == [
        "ai2thor/FloorPlan1",
        "carla/Town01",
        "carla/Town03",
        "procthor/3",
        "virtualhome/0",
    ]
    assert Level.objects.get(slug="ai2thor03000").calibrated is not None

    requests = len(hub.requests), len(github.requests)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("pip was run again."))
    again = fetch_all()
    assert "Scenes: 5, of which 0 are new or changed" in again
    assert again.count("scenes are loaded already") == 4

    Scene.objects.update(record={"format": 0}, digest="")  # as an earlier release stored them
    assert "Scenes: 5, of which 5 are new or changed" in fetch_all()
    assert (len(hub.requests), len(github.requests)) == requests


def test_sources_that_fail_are_named_and_the_rest_is_loaded(fetch_all, github, wheels, client):
    (wheels / WHEEL_NAME).unlink()
    tarfile.open(wheels / "procthor-0.0.1.dev2.tar.gz", "w:gz").close()  # pip must not try to build it
    github.repositories[repository(sources.TOWNS_WITH_LIGHTS.address)]["assets/maps/CARLA/Town01.xodr"] = b"<"

    output = fetch_all()

    assert re.findall(r"Warning: The (\w+) scenes could not be fetched", output) == [
        "ai2thor",
        "procthor",
        "carla",
    ]
    assert "No matching distribution found for procthor" in output
    assert output.count("(pypi:") == 1
    assert "Town01.xodr: This scene file cannot be used" in output
    assert (stored_scenes(), LevelSet.objects.count()) == (["virtualhome/0"], 2)
    page = client.get("/levels/spatialworld/", follow=True).text
    assert "The procthor scenes could not be fetched. pip could not download procthor" in page


@pytest.fixture
def simverse(hub, monkeypatch):
    """The files of a SimVerse whose two levels have a picture each, on a site that wants no scenes."""
    monkeypatch.setattr(scoring, "SCENE_SOURCES", {})
    pictured = [
        record | {"images_relative_to_config": {"image": f"images/{number}.png"}}
        for number, record in enumerate(records("lamp")[:2])
    ]
    files = {"lamp/images/0.png": b"first", "lamp/images/1.png": b"second"}
    files["lamp/test.jsonl"] = json_lines(pictured)
    hub.repositories[repository(PUBLISHED_SOURCES["simverse"])] = files
    return files


def pictures():
    return [len(level.media) for level in Level.objects.filter(level_set__task_name="lamp")]


def test_a_benchmark_that_is_gone_stops_no_other_and_the_pages_say_why(fetch_all, simverse, hub, client):
    hub.interfere("/api/", Reply(404))
    with pytest.raises(CommandError, match="SimVerse could not be fetched"):
        fetch_all()

    assert [level_set.task_name for level_set in LevelSet.objects.all()] == ["ai2thor"]
    for address in ("/", "/leaderboards/simverse/"):
        assert "Hugging Face does not have hf:SimVer-ano/simverse2026" in client.get(address).text

    hub.recover()
    fetch_all()
    assert (pictures(), Gap.objects.count()) == ([1, 1], 0)


def test_levels_are_loaded_before_any_picture_and_outlast_their_failure(
    fetch_all, simverse, hub, client, monkeypatch
):
    fetch_all("--only=levels")
    assert (hub.fetched, pictures()) == (["lamp/test.jsonl"], [0, 0])
    assert "Pictures and videos are still to come" in client.get("/levels/simverse/lamp/").text

    monkeypatch.setattr(hosts, "THREADS", 1)
    hub.interfere("1.png", Reply(429))
    assert "Warning: Some of SimVerse’s pictures" in fetch_all("--only=media")
    assert pictures() == [1, 0]
    assert "are missing. Hugging Face is limiting requests." in client.get("/levels/simverse/lamp/").text

    hub.recover()
    fetch_all()
    assert (pictures(), Gap.objects.count(), LevelSet.objects.count()) == ([1, 1], 0, 2)


def test_a_bad_record_is_named_on_the_page(fetch_all, simverse, client):
    simverse["lamp/test.jsonl"] += b"{oops\n"
    fetch_all()

    assert "simverse2026/lamp/test.jsonl, line 3" in client.get("/levels/simverse/lamp/").text
    assert pictures() == [1, 1]


def test_late_pictures_never_displace_levels_that_were_ingested_meanwhile(fetch_all, simverse, tmp_path):
    fetch_all("--only=levels")
    own = [record | {"images_relative_to_config": {"image": "absent.png"}} for record in records("lamp")]
    call_command("ingest", str(write_lines(tmp_path / "own.jsonl", own)), stdout=io.StringIO())

    fetch_all("--only=media")

    assert find_version("simverse").level_count == 10
