"""Headlines, subsets and the home page's answer."""

import csv
import json
from dataclasses import replace

import pytest

import scoring
from scoring.datasets.subsets import lite, ranked_facets
from tasks_app.catalog.models import Edition, LevelSet, Subset
from tasks_app.submissions.models import Submission
from tests.support.factories import answers, dataset, load_edition, records

pytestmark = pytest.mark.django_db

SIZES = {"cube1": 30, "cube2": 10}
OVERVIEW = "/api/v1/editions/simverse/overview/"
BOARD = "/api/v1/editions/simverse/leaderboards/cube1/"
LITE = {"subset": "lite"}


@pytest.fixture
def cubes():
    return load_edition(**{task: records(task, size) for task, size in SIZES.items()})


@pytest.fixture
def lite_ids():
    return lite(scoring.TASKS["cube1"], ranked_facets(dataset(cube1=records("cube1", 30))["cube1"]))


def solving(cube1, cube2):
    right = {"cube1": cube1, "cube2": cube2}
    return [
        row
        for task, size in SIZES.items()
        for row in answers(task, right=right[task], wrong=size, count=size)
    ]


def figures(client, address, query=None, names=("model", "score", "rank")):
    return [tuple(entry[name] for name in names) for entry in client.get(address, query).json()["entries"]]


def test_the_headline_is_the_same_on_every_page_and_route(client, cubes, upload):
    upload(cubes, solving(24, 6), model="Good")
    upload(cubes, solving(3, 0), model="Poor")
    upload(cubes, solving(30, 10)[:35], model="Partial")
    upload(cubes, solving(30, 10), model="Built in", owner=None)

    entries = client.get(OVERVIEW).json()["entries"]

    ranked = [("Good", 0.7, [1, 1]), ("Poor", 0.05, [2, 2])]
    assert figures(client, OVERVIEW) == [*ranked, ("Partial", None, None), ("Built in", 1, None)]
    assert figures(client, "/api/v1/ranking/") == [*ranked, ("Built in", 1, None)]
    interval = "{:.1f}–{:.1f}".format(*(100 * end for end in entries[0]["interval"]))
    for page in ("/", "/leaderboards/simverse/"):
        assert f"70.0%</span><small>{interval}" in client.get(page).text
    table = csv.DictReader(client.get("/tables/simverse/table.csv").text.splitlines())
    assert {row["model"]: row["mean_pass_rate"] for row in table}["Good"] == "0.7"
    assert ">70.0%<" in client.get("/ranking.svg").text
    assert client.get("/ranking.png").content.startswith(b"\x89PNG")


def test_a_pooled_benchmark_weighs_every_level_alike(client, cubes, upload):
    Edition.objects.update(benchmark_slug="spatialworld")
    upload(cubes, solving(24, 2))

    assert figures(client, OVERVIEW) == [("Test model", 26 / 40, [1, 1])]
    assert "| 65.0 " in client.get("/tables/simverse/table.md").text


def test_the_arena_score_leads_once_a_model_has_every_exact_task(client, cubes, upload, monkeypatch):
    monkeypatch.setattr(scoring, "TASKS", {name: scoring.TASKS[name] for name in SIZES})
    LevelSet.objects.update(chance=0.2)
    upload(cubes, solving(24, 6))

    data = client.get("/api/v1/ranking/").json()

    assert (data["ranking"], data["entries"][0]["score"], data["tables"][0]["chance"]) == ("arena", 0.625, 0)
    assert figures(client, "/api/v1/ranking/", {"ranking": "simverse"}) == [("Test model", 0.7, [1, 1])]
    assert client.get("/", {"ranking": "nothing"}).status_code == 404


def test_until_there_is_a_model_the_home_page_has_the_authors_rows_and_the_baselines(client, cubes, upload):
    upload(cubes, solving(3, 1), model="Heuristic", owner=None)

    page = client.get("/").text

    assert all(words in page for words in ("GPT-5<small>Authors", "17.4%", "Heuristic<small>Built-in"))
    upload(cubes, solving(3, 1))
    assert "Reported by the authors" not in client.get("/").text


def test_a_cheap_run_and_a_full_one_are_ranked_together_on_lite(client, cubes, upload, lite_ids):
    rows = solving(30, 10)
    upload(cubes, [row for row in rows if row["task"] == "cube2" or row["id"] in lite_ids], model="Cheap")
    assert client.get("/api/v1/ranking/").json()["subset"] == "lite"
    missed = {"answer": None}
    upload(cubes, [row | missed if row["id"] in lite_ids[:15] else row for row in rows], model="Full")

    names = ("model", "passed", "total", "rank")
    assert figures(client, BOARD, names=names) == [("Full", 15, 30, [1, 1]), ("Cheap", 20, 30, None)]
    assert figures(client, BOARD, LITE, names) == [("Cheap", 20, 20, [1, 1]), ("Full", 5, 20, [2, 2])]
    assert figures(client, OVERVIEW, LITE) == [("Cheap", 1, [1, 1]), ("Full", 0.625, [2, 2])]
    levels = client.get("/api/v1/editions/simverse/tasks/cube1/levels/", LITE).json()["results"]
    assert {level["id"] for level in levels} == set(lite_ids)
    assert "(n=20)" in client.get("/tables/simverse/table.md", LITE).text
    both = {"entry": Submission.objects.values_list("pk", flat=True)} | LITE
    compared = json.loads(client.get("/compare/simverse/cube1/export.json", both).text)
    assert (compared["levels_compared"], compared["pairs"][0]["gap"]["difference"]) == (20, 0.75)


def test_a_sealed_edition_has_no_figures_on_a_subset(client, cubes, upload):
    entry = upload(cubes, solving(24, 6))
    Edition.objects.update(sealed=True)

    for address in (OVERVIEW, BOARD, "/tables/simverse/", "/api/v1/ranking/", "/compare/simverse/"):
        assert client.get(address, LITE | {"entry": entry.pk}).status_code == 404


def test_a_user_names_a_subset_from_ids_or_from_an_entry(client, user, cubes, upload):
    upload(cubes, solving(2, 6), model="Full")
    few = upload(cubes, solving(30, 0)[1:4], model="Few", visibility="private")
    client.force_login(user)

    listed = client.post(
        "/subsets/simverse/", {"name": "<Mine>", "ids": "cube1-p002\r\ncube1-p003, cube1 cube1-p004"}
    )
    client.post("/subsets/simverse/", {"name": "Again", "entry": few.pk})
    misspelt = client.post("/subsets/simverse/", {"name": "Bad", "ids": "cube1-p001\ncube1-p999"})
    client.logout()

    again, mine = Subset.objects.all()
    assert again.ids == mine.ids == {"cube1": ["cube1-p002", "cube1-p003", "cube1-p004"]}
    assert "line 2: There is no such level" in misspelt.text
    assert "&lt;Mine&gt;" in client.get(listed["Location"]).text
    assert figures(client, OVERVIEW, {"subset": mine.key}) == [("Full", pytest.approx(1 / 3), [1, 1])]
    assert client.get(OVERVIEW, {"subset": "nothing"}).status_code == 404


def test_a_task_is_ranked_by_the_metric_that_it_declares(client, cubes, upload, monkeypatch):
    monkeypatch.setitem(
        scoring.TASKS, "cube1", replace(scoring.TASKS["cube1"], metric=scoring.core.task.Metric.MEAN_SCORE)
    )
    nearly = answers("cube1", right=30, count=30)
    for row in nearly:
        row["answer"]["faces"]["TOP"] = {"patternId": "nothing", "rotation": 0}
    upload(cubes, solving(10, 0), model="Some right")
    upload(cubes, nearly, model="All nearly right")

    assert figures(client, BOARD, names=("model", "passed", "mean_score")) == [
        ("All nearly right", 0, pytest.approx(5 / 6)),
        ("Some right", 10, pytest.approx(1 / 3)),
    ]
