import pytest

import scoring
from tests.reference import reference_path


@pytest.fixture(scope="session")
def published():
    return scoring.load(reference_path("data/spatialworld/data/game"))
