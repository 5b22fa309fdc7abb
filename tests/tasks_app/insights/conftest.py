import pytest

from tests.tasks_app.insights.helpers import lamp_rows


@pytest.fixture
def enter(practice, upload):
    """`enter("++??", model=...)` uploads a run on the practice edition's lamp levels."""
    return lambda pattern, **fields: upload(practice, lamp_rows(pattern), **fields)
