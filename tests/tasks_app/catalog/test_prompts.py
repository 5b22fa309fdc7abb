import io
import json
import zipfile
from base64 import b64decode

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from tasks_app.catalog.models import Level
from tests.support.factories import load_edition, records

LAMP = "/prompts/practice/lamp/"


@pytest.fixture
def drawn(monkeypatch):
    """The drawings that were asked for. Painting them is slow, and tested elsewhere."""
    drawings = []
    monkeypatch.setattr("scoring.core.puzzle.to_png", lambda each: drawings.append(each) or b"ours")
    return drawings


def test_pages_lead_to_the_form(client, practice):
    assert LAMP in client.get("/levels/practice/lamp/").text
    assert '"/prompts/"' in client.get("/submit/").text
    assert "Download the zip" in client.get("/prompts/", follow=True).text


def test_the_zip_is_made_as_it_is_sent(client, practice, drawn):
    response = client.get(LAMP, {"provider": "openai", "model": "m", "repeats": 2, "max_tokens": 5})
    pieces = iter(response.streaming_content)

    first = next(pieces)
    assert (first[:2], len(drawn)) == (b"PK", 1)
    archive = zipfile.ZipFile(io.BytesIO(first + b"".join(pieces)))
    requests = list(map(json.loads, archive.read("practice-lamp-openai-001.jsonl").splitlines()))
    assert [each["custom_id"] for each in requests[:2]] == ["lamp__lamp-p001", "lamp__lamp-p001__r2"]
    assert (len(requests), len(drawn), requests[0]["body"]["max_completion_tokens"]) == (20, 10, 5)


def test_nothing_of_a_record_is_sent_but_its_prompt(client, db, drawn):
    [record] = records("lamp", 1)
    load_edition(lamp=[record | {"seed": "a secret"}])

    content = client.get("/prompts/simverse/lamp/", {"provider": "plain"}).getvalue()

    line = json.loads(zipfile.ZipFile(io.BytesIO(content)).read("simverse-lamp-plain-001.jsonl"))
    assert [set(image) for image in line.pop("images")] == [{"caption", "url"}]
    assert line == {
        "task": "lamp",
        "id": "lamp-p001",
        "repeat": 1,
        "pictures": "our drawings",
        **record["prompt"],
    }


def test_a_stored_picture_is_used_until_it_is_lost(client, db, drawn):
    load_edition(lamp=records("lamp", 1))
    level = Level.objects.get()
    file = default_storage.save("theirs.png", ContentFile(b"theirs"))
    level.media = [{"name": level.problem.media()[0].name, "caption": "", "file": file}]
    level.save()

    def picture():
        question = client.get("/api/v1/editions/simverse/tasks/lamp/levels/lamp-p001/question/").json()
        return b64decode(question["images"][0]["url"].partition(",")[2])

    assert picture() == b"theirs"
    default_storage.delete(file)
    assert picture() == b"ours"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"provider": "anthropic"}, "names its model"),
        ({"provider": "other"}, "valid choice"),
        ({"provider": "plain", "repeats": 11}, "less than or equal to 10"),
    ],
)
def test_bad_choices(client, practice, query, cause):
    response = client.get(LAMP, query)

    assert response.status_code == 400
    assert cause in response.text


def test_an_episode_has_no_batch(client, db):
    load_edition("flats", procthor=records("procthor", 1))

    assert "played step by step" in client.get("/prompts/flats/procthor/", {"provider": "plain"}).text
    assert (
        client.get("/api/v1/editions/flats/tasks/procthor/levels/procthor-p001/question/").status_code == 404
    )
