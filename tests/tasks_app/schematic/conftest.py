import pytest


@pytest.fixture
def flats(db):
    from tests.tasks_app.schematic.flats import load_flats  # Django is not set up when this file loads

    return load_flats()


@pytest.fixture
def flat(flats):
    return flats.levels.first()
