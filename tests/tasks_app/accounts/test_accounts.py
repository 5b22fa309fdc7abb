import io

import pytest
from django.core.management import CommandError, call_command

from tasks_app.accounts.models import ApiToken

pytestmark = pytest.mark.django_db


def status_with(client, secret):
    return client.get("/api/v1/submissions/", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_signing_up_needs_no_mail(client, mailoutbox):
    fields = {"username": "newcomer", "password1": "a long password", "password2": "a long password"}

    assert client.post("/accounts/signup/", fields).url == "/submit/"
    assert client.get("/submissions/").status_code == 200
    assert mailoutbox == []


def test_a_token_is_shown_once_and_stored_as_a_hash(client, user):
    client.force_login(user)

    secret = client.post("/accounts/tokens/", {"name": "CI"}).context["secret"]

    assert secret not in client.get("/accounts/tokens/").text
    assert secret not in str(ApiToken.objects.values().get())
    client.logout()
    assert status_with(client, secret) == 200
    assert ApiToken.objects.get().last_used_at


def test_only_its_owner_revokes_a_token(client, user, other_user):
    secret = ApiToken.objects.issue(user, "CI")
    revoke = f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/"

    client.force_login(other_user)
    assert client.post(revoke).status_code == 404
    client.force_login(user)
    client.post(revoke)
    assert status_with(client, secret) == 401


def test_a_deactivated_accounts_tokens_stop_working(client, user):
    secret = ApiToken.objects.issue(user, "CI")
    user.is_active = False
    user.save()

    assert status_with(client, secret) == 401


def test_the_token_command_creates_its_user_once(client, django_user_model):
    output = io.StringIO()
    for _ in range(2):
        call_command("token", "scripts", stdout=output, stderr=io.StringIO())

    assert [status_with(client, secret) for secret in output.getvalue().split()] == [200, 200]
    assert not django_user_model.objects.get().has_usable_password()


def test_the_token_command_refuses_a_bad_name():
    with pytest.raises(CommandError, match="valid username") as caught:
        call_command("token", "two words")

    assert caught.value.returncode == 2
