"""Whatever refuses or fails a request to the API, the reply has the one error shape."""

import pytest
from django.db import OperationalError
from django.test import Client

from tasks_app.catalog.models import Edition

pytestmark = pytest.mark.django_db


def message_in(response):
    assert response["Content-Type"] == "application/json"
    assert int(response.get("Content-Length", len(response.content))) == len(response.content)
    [problem] = response.json()["problems"]
    assert (problem["file"], problem["line"]) == (None, None)
    return problem["message"]


@pytest.mark.parametrize(("error", "status"), [(KeyError, 500), (OperationalError, 503)])
def test_a_fault_of_the_site(monkeypatch, error, status):
    def broken(*args, **kwargs):
        raise error("a private detail")

    monkeypatch.setattr(type(Edition.objects.all()), "_fetch_all", broken)
    client = Client(raise_request_exception=False)

    response = client.get("/api/v1/editions/")

    assert response.status_code == status
    assert "a private detail" not in message_in(response)
    assert ("Retry-After" in response) == (status == 503)
    assert "Something broke on our side" in client.get("/play/").text


@pytest.mark.parametrize(
    ("method", "address", "headers", "status"),
    [
        ("GET", "/api/v1/editions/", {"Host": "not-ours.example"}, 400),
        ("GET", "/api/v1/nothing/", {}, 404),
        ("PUT", "/api/v1/schema/", {}, 405),
        ("GET", "/api/v1/schema/", {"Accept": "image/png"}, 406),
    ],
)
def test_a_refusal_from_outside_the_apis_own_views(client, method, address, headers, status):
    response = client.generic(method, address, headers=headers)

    assert message_in(response)
    assert response.status_code == status
