import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.stats.intervals import wilson
from tests.scoring.spatialworld.records import OPEN_FRIDGE, SHUT_FRIDGE, make_level
from tests.support.factories import answer_key, answers, load_edition, records

pytestmark = pytest.mark.django_db

PAGE = "/leaderboards/practice/lamp/"
EPISODE = ["OpenObject(Fridge)", "Done"]


def entries(client, edition="practice", task="lamp"):
    return client.get(f"/api/v1/editions/{edition}/leaderboards/{task}/").json()["entries"]


def test_entries_are_ranked_by_paired_tests(client, practice, upload):
    for right in (0, 10, 9):
        upload(practice, answers("lamp", right=right, wrong=10 - right), model=f"Solves {right}")

    board = entries(client)

    assert [(entry["model"], entry["rank"]) for entry in board] == [
        ("Solves 10", [1, 2]),
        ("Solves 9", [1, 2]),
        ("Solves 0", [3, 3]),
    ]
    assert board[1]["interval"] == list(wilson(9, 10))
    assert board[1]["splits"]["5"] == {"passed": 1, "total": 2}


def test_a_partial_run_is_unranked_until_it_is_declared_complete(client, api, practice, upload):
    upload(practice, answers("lamp", right=4, wrong=5), model="Nine of ten")
    partial = upload(practice, answers("lamp", right=6, wrong=2), model="Eight of ten")

    assert [(entry["pass_rate"], entry["rank"]) for entry in entries(client)] == [(0.4, [1, 1]), (0.6, None)]
    assert "75.0%" in client.get(PAGE).text
    api.patch(
        f"/api/v1/submissions/{partial.pk}/", {"declared_complete": True}, content_type="application/json"
    )
    assert [entry["rank"] for entry in entries(client)] == [[1, 2], [1, 2]]


def test_the_cached_board_follows_every_change(client, practice, upload, user):
    submission = upload(practice, answers("lamp", right=10), model="Fresh", visibility="private")
    client.force_login(user)

    for action, listed in (("publish", True), ("unpublish", False), ("publish", True), ("delete", False)):
        client.post(f"{submission.get_absolute_url()}{action}/", follow=True)
        assert ("Fresh" in client.get(PAGE).text) is listed


@pytest.mark.parametrize(
    "address", [PAGE, "/", "/leaderboards/practice/", "/levels/practice/lamp/lamp-p001/"]
)
def test_queries_do_not_grow_with_the_entries(client, practice, upload, address):
    counts = []
    for number in range(4):
        upload(practice, answers("lamp", right=10), model=f"Model {number}")
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        counts.append(sum("accounts_usage" not in each["sql"] for each in queries))  # those go by the clock

    assert counts[3] <= counts[1]


def test_exports_hold_the_same_figures_and_their_source(client, practice, upload):
    upload(practice, answers("lamp", right=7, wrong=3), model="=1+1")

    (row,) = csv.DictReader(io.StringIO(client.get(f"{PAGE}export.csv").text))

    assert client.get(f"{PAGE}export.json").json()["entries"] == entries(client)
    assert (row["model"], row["pass_rate"], row["version"], row["pass_rate_rods_2"]) == (
        "'=1+1",
        "0.7",
        "1",
        "1.0",
    )
    assert row["licence"]


def test_the_overview_gathers_a_models_latest_ranked_runs(client, upload):
    version = load_edition(lamp=records("lamp"), voi=records("voi"))
    upload(version, answers("lamp", right=2, wrong=8))
    upload(version, answers("lamp", right=4, wrong=6))
    upload(version, answers("lamp", right=5))
    upload(version, answers("voi", right=10))
    upload(version, answers("voi", right=10), model="One task only")

    rows = client.get("/api/v1/editions/simverse/overview/").json()["entries"]

    assert [row["score"] for row in rows] == [0.7, None]


def test_a_sound_upload_does_not_vouch_for_a_models_other_runs(client, upload):
    version = load_edition(lamp=records("lamp"), cube1=records("cube1"))
    upload(version, answer_key("lamp"))
    sound = upload(version, answers("cube1", right=3, wrong=7))
    sound.verified = True
    sound.save()

    overview = client.get("/leaderboards/simverse/").text
    ((_, cards),) = client.get("/").context["editions"]

    assert "repeats the answer key" in overview
    assert ">verified<" not in overview
    assert {card.level_set.task_name: bool(card.leader) for card in cards} == {"lamp": False, "cube1": True}
    assert "4 of its 4 passes repeat the published answer" in client.get("/tables/simverse/table.md").text


@pytest.fixture
def chores():
    categories = {"a": "Daily", "b": "Work"}
    labelled = [
        make_level("ai2thor", level_id=name).record | {"category": each} for name, each in categories.items()
    ]
    return load_edition("spatialworld", ai2thor=labelled)


def episodes(*evidence):
    return [
        {"id": name, "answer": {"actions": EPISODE} | extra}
        for name, extra in zip("ab", evidence, strict=True)
    ]


def test_unlike_evidence_and_reach_are_never_ranked_together(client, chores, upload):
    upload(chores, episodes({"final_state": OPEN_FRIDGE}, {"final_state": SHUT_FRIDGE}))
    upload(chores, episodes({"success": True}, {"success": True}))
    upload(chores, episodes({"success": True}, {"success": True}), reach=1.5)
    upload(chores, episodes({}, {}))

    board = entries(client, "spatialworld", "ai2thor")

    assert [(entry["evidence"], entry["reach"], entry["rank"]) for entry in board] == [
        ("reported", 1, [1, 2]),
        ("state-checked", 1, [1, 2]),
        ("reported", 1.5, [1, 1]),
        ("approximate", 1, None),
    ]
    assert "No answer could be judged" in client.get("/leaderboards/spatialworld/ai2thor/").text


def test_spatialworld_has_the_papers_categories_and_its_figures_apart(client, chores, upload):
    upload(chores, episodes({"final_state": OPEN_FRIDGE}, {"final_state": SHUT_FRIDGE}))

    response = client.get("/leaderboards/spatialworld/")

    ((_, ((_, cells),)),) = response.context["by_group"]
    assert [(cell.scores.pass_rate, cell.scores.step_efficiency) for cell in cells] == [
        (1, 1),
        (0, None),
        (0.5, 1),
        (0.5, 1),
    ]
    assert len(response.context["published"].rows) == 15
    assert [entry["model"] for entry in entries(client, "spatialworld", "ai2thor")] == ["Test model"]


def test_a_long_board_shows_its_top_until_all_is_asked_for(client, practice, upload, monkeypatch):
    monkeypatch.setattr("tasks_app.leaderboards.views.SHOWN", 1)
    upload(practice, answers("lamp", right=10), model="On top")
    upload(practice, answers("lamp", right=1, wrong=9), model="Below")

    assert "Below" not in client.get(PAGE).text
    assert "Show every entry" in client.get(PAGE).text
    assert "Below" in client.get(PAGE, {"all": 1}).text


def test_a_levels_page_lists_public_verdicts_best_first_in_pages(client, practice, upload, monkeypatch):
    monkeypatch.setattr("tasks_app.submissions.templatetags.results.VERDICTS_PER_PAGE", 2)
    upload(practice, answers("lamp", right=0, wrong=1), model="Model A")
    upload(practice, answers("lamp", right=1), model="Model D", visibility="private")
    for name in "CB":
        upload(practice, answers("lamp", right=1), model=f"Model {name}")

    pages = [client.get(f"/levels/practice/lamp/lamp-p001/?page={number}").text for number in (1, 2)]

    assert [re.findall(r">Model (\w)</a>", page) for page in pages] == [["B", "C"], ["A"]]
