"""However an account goes, all that is its own goes with it, and nothing else."""

import pytest
from django.core.files.storage import default_storage
from django.db import transaction

from tasks_app.accounts.models import User
from tasks_app.play.models import Attempt
from tasks_app.submissions.models import Submission
from tests.support.factories import answers
from tests.tasks_app.play.visitors import Visitor, small_practice
from tests.tasks_app.studies.recruits import make_study, recruit


@pytest.fixture
def stored(client, user, other_user, upload):
    """The stored file of `user`, who also has a study and has played, and then that of another user."""
    practice, rows = small_practice(lamp=10), answers("lamp", right=2)
    client.force_login(user)
    recruit(make_study(client, practice)).finish()
    player = Visitor()
    player.sign_in(user)
    player.play()
    return [upload(practice, rows, owner=owner).files.get().content.name for owner in (user, other_user)]


@pytest.mark.parametrize("way", ["closed", "by staff", "by staff, from the list", "instance", "queryset"])
def test_an_account_goes_with_its_files(
    client, admin_client, user, other_user, stored, django_capture_on_commit_callbacks, way
):
    chosen = {"action": "delete_selected", "_selected_action": user.pk, "post": "yes"}
    ways = {
        "closed": lambda: client.post("/accounts/close/", {"password": "a long password"}),
        "by staff": lambda: admin_client.post(f"/admin/accounts/user/{user.pk}/delete/", {"post": "yes"}),
        "by staff, from the list": lambda: admin_client.post("/admin/accounts/user/", chosen),
        "instance": user.delete,
        "queryset": User.objects.filter(pk=user.pk).delete,
    }
    with django_capture_on_commit_callbacks(execute=True):
        ways[way]()

    assert not User.objects.filter(username="the-researcher").exists()
    assert [default_storage.exists(name) for name in stored] == [False, True]
    assert (Submission.objects.get().owner, Attempt.objects.count()) == (other_user, 0)


def test_files_stay_if_the_deletion_is_rolled_back(user, stored, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
        user.delete()
        transaction.set_rollback(True)

    assert all(map(default_storage.exists, stored))


def test_closing_says_what_goes_and_needs_the_password(client, user, stored):
    page = client.post("/accounts/close/", {"password": "a wrong one"}).text

    assert all(text in page for text in ("1 submission", "1 study", "Incorrect password"))
    assert User.objects.filter(pk=user.pk).exists()


def test_staff_are_told_how_much_goes_and_no_more(admin_client, user, stored):
    page = admin_client.get(f"/admin/accounts/user/{user.pk}/delete/").text

    assert all(text in page for text in ("Submissions: 1", "Studies: 1"))
    assert not any(text in page for text in ("Lamps in the lab", "lamp-p001"))
