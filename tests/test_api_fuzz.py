"""Schemathesis, on every operation of our own OpenAPI schema, in this process."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tasks_app.accounts.models import ApiToken
from tests.support.factories import answers, json_lines, load_edition, records

SEED, EXAMPLES = 1, 12
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]

SCHEMA = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
OPERATIONS = {result.ok().label: result.ok() for result in SCHEMA.get_all_operations()}


@pytest.fixture
def app(db):
    """The site, kept on the test's own connection as Django's test client does."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def real(operation, practice, upload, api, user, django_user_model):
    """Values that exist, by parameter or field, so that a request gets past the look-ups."""
    if "episodes" in operation.path or "protocol" in operation.path:
        level = load_edition("flats", procthor=records("procthor", 1)).tasks[0].levels.get()
        values = {"edition": "flats", "task": "procthor", "id": level.slug, "model": "A model"}
        episode = api.post("/api/v1/episodes/", values, "application/json").json()
        return {
            "path": values | {"id": episode["id"], "protocol": "schematic"},
            "body": values | {"action": "Rotate(left)"},
        }
    submission = upload(practice, answers("lamp", right=5, wrong=2))
    other = upload(practice, answers("lamp", right=3), model="Another model")
    guest = django_user_model.objects.create_user("guest")
    submission.co_authorships.create(user=user if "accept" in operation.path else guest)
    values = {"edition": "practice", "task": "lamp", "username": "guest"}
    return {
        "path": values | {"slug": "lamp-p001", "id": str(submission.pk)},
        "body": values | {"file": [json_lines(answers("lamp", right=10))]},
        "query": {"entry": [str(submission.pk), str(other.pk)]} if "comparison" in operation.path else None,
    }


def with_real(values, real):
    return (
        {name: real.get(name, value) for name, value in values.items()}
        if isinstance(values, dict)
        else values
    )


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_an_operation_keeps_to_the_schema(operation, real, app, user):
    headers = {"Authorization": f"Bearer {ApiToken.objects.issue(user, 'fuzzing')}", "Host": "localhost"}
    statuses = set()

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]), st.integers(0, 3)
    )
    def send(case, die):
        if die < 3:
            case.path_parameters = with_real(case.path_parameters, real["path"])
        if die < 2:
            case.body = with_real(case.body, real["body"])
            case.query = real.get("query") or case.query
        with transaction.atomic():
            response = case.call(app=app, headers=headers)
            transaction.set_rollback(True)  # every case meets the same site
        statuses.add(response.status_code)
        case.validate_response(response, checks=CHECKS)

    send()

    assert min(statuses) < 300, "no request got past the checks"
