"""Fixtures import what they need, as this file can be read before Django is set up."""

from functools import partial

import pytest


@pytest.fixture
def practice(db):
    from tests.tasks_app.play.visitors import small_practice

    return small_practice(lamp=10)


@pytest.fixture
def researcher(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def new_study(researcher, practice):
    from tests.tasks_app.studies.recruits import make_study

    return partial(make_study, researcher, practice)


@pytest.fixture
def study(new_study):
    return new_study()
