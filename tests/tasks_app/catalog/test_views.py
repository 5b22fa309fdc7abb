import io
import json

import pytest
from django.core.management import call_command
from PIL import Image

from tests.support.factories import answers, records, write_lines

pytestmark = pytest.mark.django_db

API = "/api/v1/editions/practice/tasks/{}/levels/"
CONTENT = bytes(range(256)) * 2000


def test_the_browser_filters_by_facet_and_by_words(client, practice):
    def shown(**query):
        return [level.slug for level in client.get("/levels/practice/lamp/", query).context["page"]]

    assert shown(rods="2") == ["lamp-p001", "lamp-p002"]
    assert shown(q="LAMP-P007") == ["lamp-p007"]
    assert "No level matches" in client.get("/levels/practice/lamp/", {"rods": "2", "q": "p007"}).text


def test_a_search_takes_words_in_any_order_and_goes_through_the_editions_tasks(client, flats):
    def found(task, words):
        page = client.get(f"/levels/practice/{task}/", {"q": words}).context["page"]
        return [level.slug for level in page]

    flats.levels.filter(position=1).update(
        headline="Put the lettuce in the trash can.", cluster="Kitchen 212"
    )
    flats.levels.filter(position=2).update(headline="Wash the lettuce.")

    assert found("procthor", "Trash, lettuce") == found("lamp", "kitchen 212") == ["procthor-p002"]
    assert found("procthor", "p003") == ["procthor-p003", "lamp-p003"]
    assert found("lamp", "p003") == ["lamp-p003", "procthor-p003"]
    assert found("lamp", "%") == []


def test_a_level_page_lists_public_verdicts_only(client, practice, upload):
    upload(practice, answers("lamp", right=1), model="Shown")
    upload(practice, answers("lamp", right=1), model="Kept back", visibility="private")

    page = client.get("/levels/practice/lamp/lamp-p001/").text

    assert "Shown" in page
    assert "Kept back" not in page


def test_the_api_gives_what_a_model_needs_and_no_answer(client, practice):
    record = records("voi")[0]

    level = client.get(API.format("voi") + "voi-p001/").json()

    assert level["prompt"] == record["prompt"]
    assert json.dumps(record["target"][0]["polygon"]) not in json.dumps(level)
    assert "answer" not in level["problem"]
    assert len(level["media"]) == 1 + len(record["inventory"])
    assert Image.open(io.BytesIO(client.get(level["media"][0]["url"]).content)).format == "PNG"


def test_the_api_pages_its_levels(client, practice):
    page = client.get(API.format("lamp"), {"page_size": 4, "page": 3}).json()

    assert (page["count"], page["next"]) == (10, None)
    assert [level["id"] for level in page["results"]] == ["lamp-p009", "lamp-p010"]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/api/v1/editions/nope/leaderboards/lamp/", "There is no edition 'nope'."),
        ("/api/v1/editions/simverse/leaderboards/lamp/", "SimVerse is not loaded on this site yet."),
        ("/api/v1/editions/practice/leaderboards/nope/", "Practice has no task 'nope'."),
        (
            "/api/v1/editions/practice/leaderboards/lamp/?version=x",
            "Practice has no version 'x'. The latest is 1.",
        ),
        (API.format("lamp") + "nope/", "There is no lamp level 'nope' in Practice."),
        ("/api/v1/nope/", "There is nothing at this address."),
    ],
)
def test_a_miss_says_what_was_not_found(client, practice, address, cause):
    response = client.get(address)

    assert (response.status_code, response.json()["problems"][0]["message"]) == (404, cause)


def test_nul_in_an_address_is_a_bad_request(client, practice):
    assert client.get("/levels/practice/lamp/?q=%00").status_code == 400
    assert client.get("/levels/practice/lamp/a%00/").status_code == 400


def test_a_benchmark_that_is_not_loaded_tells_only_staff_how_to_load_it(client, admin_client, practice):
    for address in ("/", "/submit/", "/leaderboards/simverse/", "/levels/simverse/voi/"):
        assert "make run FETCH=1" in admin_client.get(address).text
        assert "make run" not in client.get(address).text


@pytest.fixture
def media_url(tmp_path, client):
    record = records("lamp")[0] | {"images_relative_to_config": {"image": "clip.mp4"}}
    (tmp_path / "clip.mp4").write_bytes(CONTENT)
    call_command("ingest", write_lines(tmp_path / "test.jsonl", [record]).parent, stdout=io.StringIO())
    return client.get("/api/v1/editions/simverse/tasks/lamp/levels/lamp-p001/").json()["media"][0]["url"]


@pytest.mark.parametrize(
    ("header", "status", "wanted"),
    [
        ("", 200, slice(None)),
        ("bytes=0-0", 206, slice(0, 1)),
        ("bytes=100-300000", 206, slice(100, 300001)),
        ("bytes=511990-", 206, slice(511990, None)),
        ("bytes=511990-999999", 206, slice(511990, None)),
        ("bytes=-5", 206, slice(-5, None)),
        ("bytes=9-3", 200, slice(None)),
        ("bytes=0-1,5-6", 200, slice(None)),
    ],
)
def test_media_is_served_in_ranges(client, media_url, header, status, wanted):
    response = client.get(media_url, headers={"Range": header})

    assert (response.status_code, response["Content-Type"]) == (status, "video/mp4")
    assert response.getvalue() == CONTENT[wanted]
    assert int(response["Content-Length"]) == len(CONTENT[wanted])


def test_a_range_past_the_end_and_an_unchanged_file(client, media_url):
    past = client.get(media_url, headers={"Range": "bytes=512000-"})

    assert (past.status_code, past["Content-Range"]) == (416, "bytes */512000")
    assert client.get(media_url, headers={"If-None-Match": client.get(media_url)["ETag"]}).status_code == 304
    assert "<video" in client.get("/levels/simverse/lamp/lamp-p001/").text
