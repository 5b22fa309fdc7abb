import io
import json
import logging

import pytest

from tasks_app.accounts.models import ApiToken
from tasks_app.operations.logs import JsonFormatter
from tests.support.factories import run_jobs


@pytest.fixture
def lines(caplog):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.INFO, "django.request")
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.setFormatter(JsonFormatter())
    logging.root.addHandler(handler)
    yield lambda: [json.loads(line) for line in stream.getvalue().splitlines()]
    logging.root.removeHandler(handler)


def test_a_failed_requests_lines_share_its_id_and_hide_the_key_in_its_address(db, client, lines):
    response = client.get("/review/a-secret-key/?also=a-secret-query")

    request, failure = lines()
    assert (request["route"], request["status"]) == ("/<entry:address>/", 404)
    assert request["request_id"] == failure["request_id"] == response["X-Request-ID"]
    assert "a-secret" not in str(lines())


def test_a_job_tells_its_story(queued, lines):
    run_jobs()
    story = [(line["event"], line["submission"], line["attempt"]) for line in lines()]
    assert story == [("job.claimed", str(queued.pk), 1), ("job.finished", str(queued.pk), 1)]


def test_secrets_are_hidden_in_messages_and_tracebacks(user, lines, settings):
    token = ApiToken.objects.issue(user, "tests")
    text = f"redis://:hush@broker/0 password=hush {token} {settings.SECRET_KEY}"
    logging.getLogger("a library").error(text, exc_info=ValueError(text), extra={"data": text})

    (line,) = lines()
    assert line["message"] == "redis://[hidden]@broker/0 password=[hidden] [hidden] [hidden]"
    assert line["exception"] == f"ValueError: {line['message']}"
    assert "data" not in line
