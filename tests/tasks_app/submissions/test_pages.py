import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tasks_app.submissions.models import Submission
from tests.support.factories import answers, json_lines

pytestmark = pytest.mark.django_db

MARKUP = "<script>alert(1)</script>"


def test_the_form_works_without_scripts(client, user, practice):
    client.force_login(user)
    fields = {"edition": "practice", "model": "Plain", "visibility": "private", "reach": ""}

    refused = client.post(
        "/submit/", fields | {"file": SimpleUploadedFile("p.jsonl", b'{"id": "lamp", "reply": ""}\n')}
    )
    accepted = client.post(
        "/submit/", fields | {"file": SimpleUploadedFile("p.jsonl", json_lines(answers("lamp", right=1)))}
    )

    assert "p.jsonl, line 1" in refused.text
    assert accepted.url == Submission.objects.get().get_absolute_url()


def test_results_filter_by_verdict_and_facet(client, practice, upload):
    address = upload(practice, answers("lamp", right=3, wrong=7)).runs.get().get_absolute_url()

    def shown(**query):
        return [result.prediction.level.slug for result in client.get(address, query).context["page"]]

    assert shown(kind="passed") == ["lamp-p001", "lamp-p002", "lamp-p003"]
    assert shown(kind="invalid_output", rods="3") == ["lamp-p004", "lamp-p005", "lamp-p006"]


@pytest.mark.parametrize("task", ["voi", "cube1", "cube2", "lamp"])
def test_an_answer_is_drawn_beside_what_was_wanted(client, practice, upload, task):
    address = upload(practice, answers(task, right=1, wrong=1)).runs.get().get_absolute_url()

    assert client.get(f"{address}{task}-p001/").text.count("<svg") == 2
    assert "no answer that we can draw" in client.get(f"{address}{task}-p002/").text


def test_users_text_stays_text(client, practice, upload):
    rows = [{"id": "cube2-p001", "reply": f'{MARKUP} FINAL_JSON: {{"directions": ["{MARKUP}"]}}'}]
    rows += answers("cube2", right=2)[1:]
    submission = upload(
        practice, rows, model=MARKUP, organisation=MARKUP, notes=MARKUP, declared_complete=True
    )
    run = submission.runs.get().get_absolute_url()

    for address in (
        "/",
        run,
        f"{run}cube2-p001/",
        "/leaderboards/practice/",
        "/leaderboards/practice/cube2/",
        "/levels/practice/cube2/cube2-p001/",
    ):
        page = client.get(address).text
        assert "&lt;script&gt;" in page
        assert MARKUP not in page


def test_only_the_owner_manages_a_submission_and_gets_its_files(client, practice, upload, user, other_user):
    submission = upload(practice, answers("lamp", right=1))
    address = submission.get_absolute_url()
    file = f"{address}files/{submission.files.get().pk}/"

    client.force_login(other_user)
    assert {
        client.post(f"{address}{action}/").status_code for action in ("edit", "unpublish", "retry", "delete")
    } == {403}
    assert client.get(file).status_code == 403
    client.force_login(user)
    assert client.get(file).getvalue() == json_lines(answers("lamp", right=1))
    client.post(f"{address}edit/", {"model": "Renamed", "visibility": "private"})
    assert "Renamed" in client.get("/submissions/").text
    client.post(f"{address}delete/")
    assert not Submission.objects.exists()


def test_a_moderator_hides_an_entry_and_its_owner_cannot_undo_that(
    admin_client, client, practice, upload, user
):
    submission = upload(practice, answers("lamp", right=10))
    board = "/api/v1/editions/practice/leaderboards/lamp/"
    assert client.get(board).json()["entries"]

    admin_client.post("/admin/submissions/submission/", {"action": "hide", "_selected_action": submission.pk})
    client.force_login(user)
    page = client.post(f"{submission.get_absolute_url()}publish/", follow=True)

    assert "This entry is hidden" in page.text
    assert client.get(board).json()["entries"] == []


def test_every_admin_page_opens_and_deleting_works(admin_client, practice, upload):
    from django.contrib import admin

    submission = upload(practice, answers("lamp", right=1))
    for model in admin.site._registry:
        address = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert admin_client.get(address).status_code == 200
        if first := model.objects.first():
            assert admin_client.get(f"{address}{first.pk}/change/").status_code == 200

    admin_client.post(f"/admin/submissions/submission/{submission.pk}/delete/", {"post": "yes"})
    assert not Submission.objects.exists()
