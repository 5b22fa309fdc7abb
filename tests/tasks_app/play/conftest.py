"""Fixtures import what they need, as this file can be read before Django is set up."""

import pytest


@pytest.fixture
def practice(db):
    from tests.tasks_app.play.visitors import small_practice

    return small_practice(lamp=10, cube1=3, cube2=3)


@pytest.fixture
def visitor(practice):
    from tests.tasks_app.play.visitors import Visitor

    return Visitor()
