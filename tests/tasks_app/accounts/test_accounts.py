import io
import re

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


def test_reloading_the_page_makes_no_second_token(client, user):
    client.force_login(user)
    client.post("/accounts/tokens/", {"name": "CI"})

    reloaded = client.post("/accounts/tokens/", {"name": "CI"})

    assert ApiToken.objects.count() == 1
    assert "You have a token of this name already" in reloaded.text


@pytest.mark.parametrize("way", ["changed", "reset", "set by staff", "disabled by staff"])
def test_a_new_password_revokes_the_users_tokens(
    client, admin_client, user, other_user, mailoutbox, settings, way
):
    secrets = [ApiToken.objects.issue(each, "CI") for each in (user, other_user)]
    new = dict.fromkeys(["password1", "password2"], "another long password")
    if way == "changed":
        client.force_login(user)
        page = client.post(
            "/accounts/password/change/", new | {"oldpassword": "a long password"}, follow=True
        )
        assert "API tokens that you had are revoked" in page.text
    elif way == "reset":
        settings.EMAIL_HOST, user.email = "mail.example", "ada@example.org"
        user.save()
        client.post("/accounts/password/reset/", {"email": user.email})
        client.post(
            client.get(re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]).url, new
        )
    else:
        fields = new if way == "set by staff" else {"usable_password": "false", "unset-password": "yes"}
        admin_client.post(f"/admin/accounts/user/{user.pk}/password/", fields)

    assert [status_with(client, secret) for secret in secrets] == [401, 200]


def test_a_first_password_and_a_stronger_hash_of_the_same_one_keep_tokens(
    client, django_user_model, settings
):
    user = django_user_model.objects.create_user("scripts")
    secret = ApiToken.objects.issue(user, "CI")
    user.set_password("a long password")
    user.save()
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]

    assert user.check_password("a long password")
    assert django_user_model.objects.get().password.startswith("scrypt")
    assert status_with(client, secret) == 200


def test_with_no_mail_server_no_page_claims_to_send_mail(client, user):
    reset = "/accounts/password/reset/"
    for page in (client.get(reset), client.post(reset, {"email": "ada@example.org"}, follow=True)):
        assert "arena changepassword" in page.text
    assert "We have sent" not in client.get(f"{reset}done/").text

    client.force_login(user)
    pages = "".join(
        client.post("/accounts/email/", {"email": "ada@example.org", action: ""}, follow=True).text
        for action in ("action_add", "action_send")
    )
    assert "email sent" not in pages
    assert "cannot send email" in pages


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
