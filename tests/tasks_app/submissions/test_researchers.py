"""Dry runs, other tools' files, adding to an entry, and what makes an entry more or less trusted."""

import html
import io
import json
import re
import shutil
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

import scoring
from scoring.lamp.level import LampLevel
from scoring.lamp.rules import write_answer
from scoring.lamp.solve import find_pose
from spatial_arena import score
from tasks_app.submissions.models import Result, Submission
from tests.reference import reference_path
from tests.support.factories import answer_key, answers, dataset, json_lines, records, run_jobs

pytestmark = pytest.mark.django_db

LIST = "/api/v1/submissions/"
BOARD = "/api/v1/editions/practice/leaderboards/lamp/"


def file(content, name="p.jsonl"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else json_lines(content))


def test_a_dry_run_reports_and_stores_nothing(api, practice):
    rows = [
        *answers("lamp", right=3, wrong=2),
        *answers("lamp", right=0, wrong=1),
        {"id": "lamp-p006", "reply": "<think>So the first rod"},
        {"id": "lamp-p007", "reply": None, "error": "timeout"},
        {"id": "lamp-p0100", "reply": ""},
    ]

    report = api.post(f"{LIST}check/", {"file": file(rows), "edition": "practice"}).json()

    found = report["tasks"]["lamp"]
    assert [found[key] for key in ("answered", "repeated", "unreadable", "truncated", "errored")] == [
        6,
        1,
        3,
        1,
        1,
    ]
    assert (report["acceptable"], report["unknown_ids"][0]["suggestion"]) == (False, "lamp-p010")
    assert report["repeated_ids"] == [{"task": "lamp", "id": "lamp-p001", "rows": 2}]
    assert not Submission.objects.exists()


def test_the_page_lets_the_user_pick_an_unknown_tables_columns(client, user, practice):
    client.force_login(user)
    table = b"puzzle,what it said\nlamp-p001,no idea\n"
    fields = {"edition": "practice", "model": "M", "visibility": "private"}

    asked = client.post("/submit/", fields | {"file": file(table, "t.csv")})
    picked = {"id_column": "puzzle", "reply_column": "what it said"}
    checked = client.post(
        "/submit/", fields | picked | {"file": file(table, "t.csv"), "model": "", "dry_run": "on"}
    )
    client.post("/submit/", fields | picked | {"file": file(table, "t.csv")})

    assert '<input type="radio" name="reply_column" value="what it said">' in asked.text
    assert "'reply_column'" not in html.unescape(asked.text)
    assert "The files are fine" in checked.text
    assert Submission.objects.get().runs.get().predictions.get().reply == "no idea"


def test_files_added_later_fill_gaps_and_replace_failed_requests(api, practice, upload):
    failed = {"id": "lamp-p005", "reply": None, "error": "timeout"}
    address = f"{LIST}{upload(practice, [*answers('lamp', right=4), failed]).pk}/"
    assert [row["id"] for row in api.get(f"{address}missing/").json()] == [
        f"lamp-p{n:03}" for n in range(5, 11)
    ]

    assert (
        api.post(
            f"{address}files/", {"file": file(answers("lamp", right=10) + answers("voi", right=1))}
        ).status_code
        == 202
    )
    run_jobs()

    assert {task: each["passed"] for task, each in api.get(address).json()["tasks"].items()} == {
        "lamp": 10,
        "voi": 1,
    }
    assert (api.get(f"{address}missing/").json()[0]["task"], Result.objects.count()) == ("voi", 11)
    again = api.post(f"{address}files/", {"file": file(answers("lamp", right=10))})
    assert "already has every answer" in again.json()["problems"][0]["message"]
    assert (api.get(address).json()["state"], Submission.objects.get().files.count()) == ("done", 2)


def test_an_account_has_limited_room(api, practice, upload, settings):
    upload(practice, answers("lamp", right=10))
    settings.MAX_BYTES_PER_USER = len(json_lines(answers("lamp", right=10))) + 5

    response = api.post(LIST, {"file": file(answers("lamp", right=1)), "edition": "practice", "model": "M"})

    assert "Delete a submission" in response.json()["problems"][0]["message"]


def test_repeating_the_answer_key_is_flagged_and_solving_is_not(client, practice, upload):
    levels = dataset(lamp=records("lamp"))["lamp"].values()
    upload(practice, answer_key("lamp"), model="Copies")
    upload(
        practice,
        [{"id": level.id, "answer": write_answer(find_pose(level.arm))} for level in levels],
        model="Solves",
    )
    unique = upload(practice, answer_key("cube1")).runs.get()

    flags = {
        entry["model"]: (entry["passed"], entry["looks_copied"], entry["rank"])
        for entry in client.get(BOARD).json()["entries"]
    }

    assert flags == {"Copies": (10, True, None), "Solves": (10, False, [1, 1])}
    assert unique.is_ranked


def test_private_and_deleted_runs_still_lie_behind_an_entry(api, practice, upload):
    upload(practice, answers("lamp", right=10))
    upload(practice, answers("lamp", right=9, wrong=1), model="Another public one")
    assert api.get(BOARD).json()["entries"][0]["runs_behind"] == 1

    upload(practice, answers("lamp", right=3), visibility="private")
    api.delete(f"{LIST}{upload(practice, answers('lamp', right=2)).pk}/")

    assert api.get(BOARD).json()["entries"][0]["runs_behind"] == 3


def test_staff_verify_an_entry_as_it_stands(api, admin_client, practice, upload):
    checked = upload(practice, answers("lamp", right=10), model="Checked")
    upload(practice, answers("lamp", right=10), model="Unchecked")

    def verified():
        return [entry["model"] for entry in api.get(BOARD, {"verified": 1}).json()["entries"]]

    admin_client.post("/admin/submissions/submission/", {"action": "verify", "_selected_action": checked.pk})
    assert verified() == ["Checked"]
    api.patch(
        f"{LIST}{checked.pk}/", {"model": "A grander name", "verified": True}, content_type="application/json"
    )
    assert verified() == []


def test_a_reviewers_link_shows_results_but_not_whose(client, practice, upload, user):
    submission = upload(
        practice, answers("lamp", right=5), visibility="private", organisation="Own Lab", notes="Our notes"
    )
    owner = type(client)()
    owner.force_login(user)
    owner.post(f"{submission.get_absolute_url()}review-link/", {"wanted": "on"})

    link = f"/review/{Submission.objects.get().review_key}/"

    def seen_by_following_links():
        pages = {link: client.get(link).text}
        for address in re.findall(f'href="({link}[^"#?]*)', pages[link]):
            response = client.get(address)
            pages[address] = response.getvalue().decode(errors="replace") + str(response.headers)
        assert {f"{link}results/lamp/lamp-p001/", f"{link}results.csv"} <= set(pages)
        return "".join(pages.values())

    for action in ("unpublish", "publish"):
        owner.post(f"{submission.get_absolute_url()}{action}/")
        seen = seen_by_following_links()
        assert "5 of 10 passed" in seen
        naming = (user.username, "Own Lab", "Our notes", "p.jsonl", str(submission.pk), "/models/")
        assert [word for word in naming if word in seen] == []
    assert "Revoke" in owner.get(submission.get_absolute_url()).text
    owner.post(f"{submission.get_absolute_url()}review-link/")
    assert client.get(link).status_code == 404


def test_an_edit_form_left_open_undoes_nothing(client, api, practice, upload, user):
    submission = upload(practice, answers("lamp", right=5), organisation="Old lab")
    client.force_login(user)
    edit = f"{submission.get_absolute_url()}edit/"
    shown = dict(re.findall(r'<input [^>]*name="([\w-]+)" value="([^"]*)"', client.get(edit).text))
    since = {"visibility": "private", "organisation": "New lab"}
    api.patch(f"{LIST}{submission.pk}/", since, content_type="application/json")

    client.post(edit, shown | {"visibility": "public", "notes": "A note"})

    assert Submission.objects.values(*since, "notes").get() == since | {"notes": "A note"}


def test_rescoring_follows_a_change_of_rules_and_keeps_the_old_results(client, practice, upload, monkeypatch):
    upload(practice, answers("lamp", right=10) + answers("voi", right=10))
    monkeypatch.setitem(scoring.TASKS, "lamp", replace(scoring.TASKS["lamp"], rules_version=99))
    monkeypatch.setattr(
        LampLevel, "_apply_rules", lambda *_: scoring.Verdict.failure("new", "A new rule fails it.")
    )
    output = io.StringIO()

    call_command("rescore", stdout=output)

    assert "10 passed, now 0" in output.getvalue()
    assert "Scored 1 run again" in output.getvalue()
    assert client.get(BOARD).json()["entries"][0]["passed"] == 0
    assert (Result.objects.count(), Result.objects.current().count()) == (30, 20)


def zipped(folder, tmp_path):
    return shutil.make_archive(tmp_path / "results", "zip", reference_path(folder))


def test_page_api_and_command_agree_on_the_runners_files(api, client, user, tmp_path, capsys):
    call_command("ingest", reference_path("data/simverse"), stdout=io.StringIO())
    archive = zipped("data/simverse-results", tmp_path)
    content = (tmp_path / "results.zip").read_bytes()
    fields = {"edition": "simverse", "model": "M", "visibility": "public"}
    client.force_login(user)

    api.post(LIST, fields | {"file": file(content, "results.zip")})
    client.post("/submit/", fields | {"file": file(content, "results.zip")})
    run_jobs()
    score.main([str(reference_path("data/simverse")), archive, "--json"])

    offline = json.loads(capsys.readouterr().out)["tasks"]
    assert [each["tasks"] for each in api.get(LIST).json()["results"]] == [offline, offline]
    run = Submission.objects.first().runs.get(level_set__task_name="voi")
    differing = client.get(run.get_absolute_url(), {"kind": "claim_differs"}).context["page"]
    assert [result.prediction.level.slug for result in differing] == ["voi-002", "voi-003"]


def test_logs_of_the_faulty_harness_are_published_only_when_the_owner_says_so(api, client, user, tmp_path):
    for source in ("data/spatialworld", "data/scenes/ai2thor"):
        call_command("ingest", reference_path(source), stdout=io.StringIO())
    zipped("data/spatialworld/example-runs/ai2thor", tmp_path)
    fields = {"edition": "spatialworld", "model": "M", "visibility": "public"}

    sent = api.post(LIST, fields | {"file": file((tmp_path / "results.zip").read_bytes(), "logs.zip")}).json()
    run_jobs()

    assert (sent["visibility"], sum(sent["suspects"].values())) == ("private", 1)
    client.force_login(user)
    assert "By our approximate replay alone" in client.get(f"/submissions/{sent['id']}/").text
    assert (
        api.patch(
            f"{LIST}{sent['id']}/", {"visibility": "public"}, content_type="application/json"
        ).status_code
        == 400
    )
    client.post(f"/submissions/{sent['id']}/publish/", {"accept_suspects": "on"})
    assert "faulty harness" in client.get("/leaderboards/spatialworld/ai2thor/").text
