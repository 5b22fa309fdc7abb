import json

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from spatial_arena import score
from tasks_app.submissions.models import Prediction, Submission, SubmissionFile
from tests.support.factories import answers, json_lines, load_edition, records, run_jobs, write_lines

pytestmark = pytest.mark.django_db

LIST = "/api/v1/submissions/"


def post(client, *contents, **fields):
    files = [SimpleUploadedFile(f"part{number}.jsonl", content) for number, content in enumerate(contents, 1)]
    return client.post(LIST, {"file": files, "edition": "practice", "model": "Test model"} | fields)


def test_an_upload_is_queued_then_scored(api, practice):
    response = post(api, json_lines(answers("lamp", right=6, wrong=2)), json_lines(answers("voi", right=1)))
    address = f"{LIST}{response.json()['id']}/"

    assert (response.status_code, response.json()["state"]) == (202, "queued")
    run_jobs()
    scored = api.get(address).json()
    assert (scored["state"], scored["visibility"]) == ("done", "private")
    assert scored["tasks"] == {
        "lamp": {"passed": 6, "total": 10, "answered": 8, "mean_score": 0.6},
        "voi": {"passed": 1, "total": 10, "answered": 1, "mean_score": 0.1},
    }
    unreadable = api.get(f"{address}results/", {"status": "invalid_output"}).json()["results"]
    assert [(row["id"], row["reply"]) for row in unreadable] == [
        ("lamp-p007", "I do not know."),
        ("lamp-p008", "I do not know."),
    ]


def test_every_problem_is_named_and_nothing_is_stored(api, practice):
    good = json_lines(answers("lamp", right=1))

    response = post(api, good + b"{oops\n" + b'{"id": "lamp-p999", "reply": ""}\n', b"")

    assert response.status_code == 400
    places = [(problem["file"], problem["line"]) for problem in response.json()["problems"]]
    assert sorted(places, key=str) == [("part1.jsonl", 2), ("part1.jsonl", 3), ("part2.jsonl", None)]
    assert not Submission.objects.exists()


def test_the_answer_key_is_refused(api, practice):
    assert "answer key" in post(api, json_lines(records("lamp"))).json()["problems"][0]["message"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"edition": "nope"}, "edition: There is no edition 'nope'"),
        ({"model": ""}, "model: This field"),
        ({"link": "javascript:alert(1)"}, "link: Enter a valid URL"),
        ({"reach": "nan"}, "reach: A valid number"),
        ({"task": "nope"}, "no task 'nope'"),
        ({"file": []}, "file: "),
    ],
)
def test_a_bad_field_is_a_problem_too(api, practice, fields, cause):
    response = post(api, json_lines(answers("lamp", right=1)), **fields)

    assert response.status_code == 400
    assert cause in response.json()["problems"][0]["message"]


def test_an_upload_past_the_size_limit(api, practice, settings):
    settings.MAX_UPLOAD_BYTES = 100

    assert (
        "the limit is 100" in post(api, json_lines(answers("lamp", right=5))).json()["problems"][0]["message"]
    )


def test_uploading_needs_a_token(client, practice):
    assert post(client, json_lines(answers("lamp", right=1))).status_code == 401


def test_odd_replies_and_answers_are_kept_exactly(api, practice):
    reply = "NUL \0, half a pair \ud83d, a separator \u2028"
    rows = [{"id": "lamp-p001", "reply": reply}, {"id": "lamp-p002", "answer": {"actions\0": float("nan")}}]
    content = json_lines(rows)

    address = f"{LIST}{post(api, content, visibility='public').json()['id']}/"
    run_jobs()

    assert api.get(f"{address}results/").json()["results"][0]["reply"] == reply
    assert json.dumps(Prediction.objects.get(reply=None).answer) == json.dumps(rows[1]["answer"])
    assert SubmissionFile.objects.get().content.read() == content
    for level in ("lamp-p001", "lamp-p002"):
        assert api.get(f"{address.removeprefix('/api/v1')}results/lamp/{level}/").status_code == 200


def test_the_owner_publishes_and_deletes(api, client, practice, upload, django_capture_on_commit_callbacks):
    submission = upload(practice, answers("lamp", right=10), visibility="private")
    address, stored = f"{LIST}{submission.pk}/", submission.files.get().content.name

    assert client.get(address).status_code == 404
    api.patch(address, {"visibility": "public"}, content_type="application/json")
    assert client.get(address).status_code == 200
    with django_capture_on_commit_callbacks(execute=True):
        assert api.delete(address).status_code == 204
    assert not Prediction.objects.exists()
    assert not default_storage.exists(stored)


def test_nobody_else_changes_a_public_submission(api, practice, upload, other_user):
    address = f"{LIST}{upload(practice, answers('lamp', right=1), owner=other_user).pk}/"

    assert api.patch(address, {"model": "Mine now"}, content_type="application/json").status_code == 403
    assert api.delete(address).status_code == 403
    assert api.get(LIST).json()["count"] == 0


def test_arena_score_gives_the_same_result_offline(api, upload, tmp_path, capsys):
    levels = {task: records(task) for task in ("voi", "cube1")}
    rows = answers("voi", right=7, wrong=1) + answers("voi", right=2, wrong=3) + answers("cube1", right=4)
    rows.append({"id": "cube1-p009", "answer": levels["cube1"][0]["answer"]})
    for task, task_records in levels.items():
        write_lines(tmp_path / "data" / task / "test.jsonl", task_records)
    address = f"{LIST}{upload(load_edition(**levels), rows).pk}/"

    assert score.main([str(tmp_path / "data"), str(write_lines(tmp_path / "p.jsonl", rows)), "--json"]) == 0

    offline = json.loads(capsys.readouterr().out)
    assert offline["tasks"] == api.get(address).json()["tasks"]
    assert offline["tasks"]["voi"]["passed"] == 5.5
    online = [
        {key: row[key] for key in offline["results"][0]}
        for row in api.get(f"{address}results/").json()["results"]
    ]
    assert sorted(online, key=str) == sorted(offline["results"], key=str)


def test_the_schema_is_valid_and_has_no_gaps(tmp_path):
    from django.core.management import call_command

    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")

    assert "/api/v1/submissions/{id}/results/" in (tmp_path / "schema.yml").read_text()
