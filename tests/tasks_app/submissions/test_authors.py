import pytest
from django.test import Client

from tasks_app.accounts.models import ApiToken
from tasks_app.submissions.models import Submission
from tests.support.factories import answers

pytestmark = pytest.mark.django_db

JSON = "application/json"


@pytest.fixture
def entry(practice, upload):
    return upload(practice, answers("lamp", right=6, wrong=4), model="Unreleased", visibility="private")


@pytest.fixture
def colleague(other_user):
    """Signed in for pages, and with a token for the API."""
    client = Client(headers={"Authorization": f"Bearer {ApiToken.objects.issue(other_user, 'tests')}"})
    client.force_login(other_user)
    return client


def invite(api, entry, username="someone-else"):
    return api.post(f"/api/v1/submissions/{entry.pk}/co-authors/", {"username": username}, JSON)


def statuses(client, entry):
    page = entry.get_absolute_url()
    addresses = [
        page,
        f"/api/v1{page}",
        f"{page}files/{entry.files.get().pk}/",
        f"{page}edit/",
        f"{page}add/",
    ]
    return {client.get(address).status_code for address in addresses}


def test_an_invitation_gives_nothing_and_lists_nobody_until_it_is_accepted(api, colleague, entry):
    address = f"/api/v1/submissions/{entry.pk}/"
    assert colleague.post(f"{address}accept/").status_code == 404
    assert invite(api, entry, " Someone-Else ").json() == {"username": "someone-else", "accepted": False}

    assert statuses(colleague, entry) == {404}
    assert api.get(address).json()["co_authors"] == []
    assert [each["model"] for each in colleague.get("/api/v1/invitations/").json()] == ["Unreleased"]
    assert "invites you to co-author" in colleague.get("/submissions/").text

    colleague.post(f"{entry.get_absolute_url()}accept/")
    assert statuses(colleague, entry) == {200}
    assert colleague.get("/api/v1/submissions/").json()["results"][0]["co_authors"] == ["someone-else"]

    assert colleague.delete(f"{address}co-authors/someone-else/").status_code == 204
    assert statuses(colleague, entry) == {404}


def test_a_co_author_edits_but_only_the_owner_publishes_invites_and_deletes(api, client, colleague, entry):
    invite(api, entry)
    page, address = entry.get_absolute_url(), f"/api/v1/submissions/{entry.pk}/"
    colleague.post(f"{address}accept/")

    assert colleague.patch(address, {"notes": "Ours", "visibility": "private"}, JSON).status_code == 200
    refused = [
        colleague.patch(address, {"visibility": "public"}, JSON),
        colleague.delete(address),
        invite(colleague, entry, "the-researcher"),
        colleague.delete(f"{address}co-authors/the-researcher/"),
        *(colleague.post(f"{page}{action}/") for action in ("publish", "delete", "co-authors")),
    ]
    assert {reply.status_code for reply in refused} == {403}
    assert Submission.objects.values_list("notes", "visibility").get() == ("Ours", "private")

    assert colleague.post(f"{page}review-link/", {"wanted": "on"}).url == f"{page}#sharing"
    link = f"/review/{Submission.objects.get().review_key}/"
    colleague.post(f"{page}review-link/", {"wanted": "on"})  # from a tab that was opened before
    api.patch(address, {"visibility": "public"}, JSON)
    assert "someone-else" in client.get(page).text
    assert client.get(link).status_code == 200
    assert "someone-else" not in client.get(link).text


@pytest.mark.parametrize(("name", "cause"), [("nobody", "Nobody here has"), ("the-researcher", "You own")])
def test_a_wrong_name_is_explained(api, entry, name, cause):
    assert cause in invite(api, entry, name).json()["problems"][0]["message"]


def test_next_and_previous_keep_the_filter(client, practice, upload):
    rows = answers("lamp", right=10)
    for number in (1, 4, 8):
        rows[number] = {"id": rows[number]["id"], "reply": "No idea."}
    run = f"{upload(practice, rows).get_absolute_url()}results/lamp/"

    assert (
        f'href="{run}lamp-p005/?kind=invalid_output"' in client.get(f"{run}?kind=invalid_output&page=1").text
    )
    page = client.get(f"{run}lamp-p005/?kind=invalid_output").text
    assert f'rel="prev" href="{run}lamp-p002/?kind=invalid_output"' in page
    assert f'rel="next" href="{run}lamp-p009/?kind=invalid_output"' in page

    level = practice.tasks[-1].levels.get(position=8)
    page = client.get(level.get_absolute_url(), {"q": "p00"}).text
    assert 'p008/?q=p00">← Previous' in page
    assert "lamp-p010" not in page
