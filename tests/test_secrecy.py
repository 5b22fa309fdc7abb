"""Walks every route as a stranger and as another user, looking for what must stay hidden."""

import io
import json
import re
import zipfile
from html import unescape
from itertools import product

import pytest
from django.core.management import call_command
from django.urls import URLResolver, get_resolver

from tasks_app.catalog.models import Edition, Level
from tasks_app.catalog.selectors import find_version
from tests.support.factories import answers

pytestmark = pytest.mark.django_db

PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
NOT_OURS = ("accounts/confirm-email", "accounts/password/reset/key", "admin/", "api/v1/schema/")


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif not route.startswith(NOT_OURS):
            yield route


def addresses(values):
    """Every route, with its parameters filled in by name or else by type."""
    for route in routes():
        choices = [values.get(name) or values[kind or "str"] for kind, name in PARAMETER.findall(route)]
        for chosen in product(*choices):
            filling = iter(chosen)
            yield "/" + PARAMETER.sub(lambda _, filling=filling: str(next(filling)), route)


def everything_seen(client, values, message):
    """By address: the replies to a GET, with and without a query that names the entries, and to a POST."""
    query = {"entry": values["uuid"], "model": "Test model", "provider": "jsonl"}
    seen = {}
    for address in addresses(values):
        replies = [client.get(address), client.get(address, query)]
        if "logout" not in address:
            replies.append(client.post(address, message, content_type="application/json"))
        assert all(reply.status_code < 500 for reply in replies), address
        seen[address] = "".join(unescape(_text(reply.getvalue())) for reply in replies)
    return seen


def _text(content):
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace")


def leaks(seen, secrets):
    def squeezed(text):
        return "".join(text.replace("\\", "").split())

    pages = {address: squeezed(text) for address, text in seen.items()}
    return {
        (address, secret) for address in pages for secret in secrets if squeezed(secret) in pages[address]
    }


def route_values(edition, task, level, submissions):
    return {
        "edition": [edition],
        "task": [task],
        "slug": [level],
        "uuid": [str(submission.pk) for submission in submissions],
        "entry": [f"submissions/{submission.pk}" for submission in submissions],
        "int": [submissions[0].files.get().pk],
        "str": ["arm"],
        "path": ["Test model"],
        "username": [submissions[0].owner.username],
        "key": ["not-the-key"],
    }


@pytest.fixture(params=["stranger", "another user"])
def visitor(request, client, other_user):
    if request.param == "another user":
        client.force_login(other_user)
    return client


def test_nothing_of_a_private_submission_is_seen(visitor, practice, upload, user):
    secrets = {"model": "Unreleased model", "organisation": "Quiet lab", "notes": "Private notes"}
    rows = [{"id": "lamp-p001", "reply": "A private reply"}, *answers("lamp", right=10)[1:]]
    private = upload(practice, rows, visibility="private", **secrets)
    values = route_values(
        "practice", "lamp", "lamp-p001", [private, upload(practice, answers("lamp", right=10))]
    )
    wanted = [*secrets.values(), "A private reply"]

    assert leaks(everything_seen(visitor, values, {}), wanted) == set()

    visitor.force_login(user)  # the same walk does find them, for their owner
    values["uuid"], values["entry"] = values["uuid"][:1], values["entry"][:1]
    pages = {
        address: visitor.get(address).getvalue() for address in addresses(values) if "submissions" in address
    }
    assert {secret for _, secret in leaks({key: _text(page) for key, page in pages.items()}, wanted)} == set(
        wanted
    )


@pytest.mark.parametrize(
    ("visitor", "task"), [("stranger", "lamp"), ("another user", "procthor")], indirect=["visitor"]
)
def test_no_secret_of_a_sealed_edition_is_seen(visitor, upload, task):
    call_command("generate", "spring", "--sealed", "--count=2", f"--task={task}", stdout=io.StringIO())
    level = Level.objects.first()
    solution = level.problem.solution()
    rows = [
        {"id": each.slug, "reply": f"My reasoning. FINAL_JSON: {json.dumps(each.problem.solution())}"}
        for each in Level.objects.all()
    ]
    entries = [upload(find_version("spring"), rows), upload(find_version("spring"), rows[:1], model="Other")]
    values = route_values("spring", task, level.slug, entries)
    message = {
        "answer": solution,
        "log": solution["actions"],
        "edition": "spring",
        "task": task,
        "id": level.slug,
    }
    revealed = ["My reasoning", json.dumps(solution["actions"]), level.problem.judge(solution).reason]

    assert leaks(everything_seen(visitor, values, message), [*revealed, Edition.objects.get().seed]) == set()

    Edition.objects.update(sealed=False)  # the same routes do show them, once it is open
    pages = {
        address: _text(visitor.get(address).getvalue())
        for address in addresses(values)
        if "results" in address
    }
    assert {secret for _, secret in leaks(pages, revealed)} == set(revealed)
