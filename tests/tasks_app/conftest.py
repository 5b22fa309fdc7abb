import pytest


@pytest.fixture
def flats(db):
    from tests.support.flats import load_flats  # Django is not set up when this file loads

    return load_flats()


@pytest.fixture
def flat(flats):
    return flats.levels.first()


@pytest.fixture
def plain_frames(monkeypatch):
    """For tests that play many steps and look at none of them."""
    from scoring.spatialworld import view

    monkeypatch.setattr(view, "first_person", lambda *_, **__: view.Frame(b"", "image/jpeg", 800, 600))
