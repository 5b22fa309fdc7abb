import pytest


@pytest.fixture
def visitor(practice):
    from tests.tasks_app.play.visitors import Visitor  # this file can be read before Django is set up

    return Visitor()
