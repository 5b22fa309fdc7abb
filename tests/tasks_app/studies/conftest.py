from functools import partial

import pytest


@pytest.fixture
def researcher(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def new_study(researcher, practice):
    from tests.tasks_app.studies.recruits import make_study  # this file can be read before Django is set up

    return partial(make_study, researcher, practice)


@pytest.fixture
def study(new_study):
    return new_study()
