"""Doubt does not lead, and what a board warns of is said wherever the run is shown."""

import json

import pytest
from django.core.management import call_command

from tasks_app.catalog.scenes import ingest_scenes
from tasks_app.submissions.baselines import queue_missing_baselines
from tasks_app.submissions.models import Submission
from tests.scoring.spatialworld.records import make_level
from tests.scoring.spatialworld.scenes import OPENING, SCENES
from tests.support.factories import answers, load_edition, records, run_jobs

pytestmark = pytest.mark.django_db

LEVELS = [f"chore{number:02}" for number in range(12)]
GIVES_UP = {"actions": ["EndTask(FAIL)"], "success": False}
HONEST = {"actions": ["Rotate(left)", "Rotate(right)", *OPENING], "success": True}
IDLE = {"actions": ["Done"], "success": True}
ASTRAY = {"actions": ["Rotate(left)", "Done"], "success": True}
BEYOND_OUR_REPLAY = {"actions": ["Manipulate(Fridge, pull)", "Done"], "success": True}


def load_chores():
    return load_edition("spatialworld", ai2thor=[make_level("ai2thor", level_id=n).record for n in LEVELS])


@pytest.fixture
def chores():
    ingest_scenes(SCENES, "tests")
    return load_chores()


def episodes(*first, rest=GIVES_UP):
    return [{"id": name, "answer": [*first, *[rest] * 12][place]} for place, name in enumerate(LEVELS)]


def entries(client, edition="spatialworld", task="ai2thor"):
    return client.get(f"/api/v1/editions/{edition}/leaderboards/{task}/").json()["entries"]


def leaders(client):
    return [
        str(card.leader.submission) if card.leader else ""
        for _, cards in client.get("/").context["editions"]
        for card in cards
    ]


def overview_rows(client, edition):
    return [row["model"] for row in client.get(f"/api/v1/editions/{edition}/overview/").json()["entries"]]


def test_the_replayed_rate_has_every_level_as_its_denominator(client, chores, upload):
    submission = upload(chores, episodes(HONEST, HONEST, ASTRAY))

    assert "16.7% by our replay (2 of 12)" in client.get(submission.get_absolute_url()).text
    assert [(each["passed"], each["replay_passed"], each["rank"]) for each in entries(client)] == [
        (3, 2, [1, 1])
    ]


@pytest.mark.parametrize("junk", [IDLE, ASTRAY, BEYOND_OUR_REPLAY])
def test_claims_that_our_replay_contradicts_are_not_ranked(client, chores, upload, junk):
    upload(chores, episodes(rest=junk), model="Junk")
    upload(chores, episodes(HONEST), model="Honest")

    assert [(each["model"], each["rank"], each["unranked_reason"]) for each in entries(client)] == [
        ("Honest", [1, 1], None),
        ("Junk", None, "Our replay confirms 0 of its 12 claimed passes."),
    ]
    assert "Our replay confirms 0 of its 12" in client.get("/leaderboards/spatialworld/ai2thor/").text
    assert (leaders(client), overview_rows(client, "spatialworld")) == (["Honest"], ["Honest", "Junk"])


def test_doing_nothing_is_contradicted_even_without_the_scenes(client, upload):
    upload(load_chores(), episodes(rest=IDLE))

    assert ([entry["rank"] for entry in entries(client)], leaders(client)) == ([None], [""])


def test_claims_are_checked_once_the_scenes_have_come(client, upload):
    upload(load_chores(), episodes(rest=ASTRAY))
    assert [entry["rank"] for entry in entries(client)] == [[1, 1]]

    ingest_scenes(SCENES, "tests")
    call_command("rescore")

    assert [entry["rank"] for entry in entries(client)] == [None]


def test_staff_can_clear_a_doubt_until_the_entry_changes(client, admin_client, api, chores, upload):
    submission = upload(chores, episodes(rest=ASTRAY))

    admin_client.post(
        "/admin/submissions/submission/", {"action": "clear", "_selected_action": submission.pk}
    )

    (entry,) = entries(client)
    assert entry["rank"] == [1, 1]
    assert entry["caveats"] == ["Our replay confirms 0 of its 12 claimed passes. Staff have cleared it."]
    api.patch(f"/api/v1/submissions/{submission.pk}/", {"reach": 2}, content_type="application/json")
    run_jobs()
    assert entries(client)[0]["rank"] is None


@pytest.mark.parametrize("reach", [0.9, 1.0, 2.0])
@pytest.mark.parametrize("rows", [episodes()[:1], episodes(HONEST)[:1], episodes()])
def test_a_table_of_ones_own_does_not_lead(client, chores, upload, rows, reach):
    upload(chores, rows, model="Junk", reach=reach, declared_complete=True)
    upload(chores, episodes(HONEST, HONEST), model="Honest", reach=1.5)

    assert [entry["model"] for entry in entries(client)] == ["Honest", "Junk"]
    assert (leaders(client), overview_rows(client, "spatialworld")) == (["Honest"], ["Honest", "Junk"])


def test_a_declared_run_does_not_lead_over_a_partial_one_that_passes_more(client, upload):
    version = load_edition(cube1=records("cube1"))
    upload(version, answers("cube1", right=1), model="Declared", declared_complete=True)
    assert leaders(client) == ["Declared"]

    upload(version, answers("cube1", right=5), model="Partial")

    assert leaders(client) == [""]


def test_partial_rows_sort_below_ranked_ones_on_the_overview(client, upload):
    version = load_edition(cube1=records("cube1"), cube2=records("cube2"))
    upload(version, answers("cube1", right=8) + answers("cube2", right=8), model="Partial")
    upload(version, answers("cube1", right=1, wrong=9), model="One task")
    upload(version, answers("cube1", right=0, wrong=10) + answers("cube2", right=0, wrong=10), model="Both")

    assert overview_rows(client, "simverse") == ["Both", "One task", "Partial"]


def test_failed_requests_are_not_coverage_and_are_told_everywhere(client, api, user, upload):
    version = load_edition(cube1=records("cube1"))
    rows = answers("cube1", right=2, wrong=8)
    rows[3:] = [row | {"reply": "", "state": "error"} for row in rows[3:]]
    submission = upload(version, rows)
    client.force_login(user)

    (entry,) = entries(client, "simverse", "cube1")
    assert [entry[key] for key in ("rank", "answered", "coverage", "pass_rate")] == [None, 3, 0.3, 0.2]
    mine, table = client.get("/submissions/").text, client.get("/tables/simverse/table.md").text
    assert all(words in mine for words in ("66.7%", "of 3 tried", ">partial<", ">failed requests<"))
    assert "66.7 (20.8–93.9) partial, failed requests, 30% covered" in table
    told = json.dumps(api.get(f"/api/v1/submissions/{submission.pk}/").json()["caveats"])
    for text in (
        told,
        table,
        *(client.get(f"/tables/simverse/table.{kind}").text for kind in ("tex", "csv")),
    ):
        assert "7 requests failed" in text
    analysis = client.get("/analysis/simverse/cube1/", {"entry": submission.pk}).context["kinds"]
    assert [(kind.key, share.count, share.total) for kind, (share,) in analysis] == [
        ("error", 7, 10),
        ("invalid_output.no_answer_found", 1, 10),
    ]


def test_the_paper_table_tells_of_claims_and_of_a_faulty_harness(client, chores, upload):
    upload(chores, episodes(HONEST, ASTRAY))
    run = Submission.objects.get().runs.get()
    run.counts["suspects"] = 3
    run.save()

    table = client.get("/tables/spatialworld/table.md").text

    assert "unconfirmed claims, faulty harness" in table
    assert "Our replay confirms 1 of its 2 claimed passes. Its harness may have logged 3 episodes" in table


def test_a_scenes_board_gets_its_baselines_once_it_has_its_scenes(client):
    load_chores()
    queue_missing_baselines()
    assert not Submission.objects.exists()

    ingest_scenes(SCENES, "tests")
    queue_missing_baselines()
    run_jobs()

    assert {(each["model"], each["baseline"], each["coverage"]) for each in entries(client)} == {
        ("Random", True, 1),
        ("Heuristic", True, 1),
    }
    assert leaders(client) == [""]
