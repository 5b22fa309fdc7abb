import pytest

from tests.support.factories import answers


@pytest.fixture
def own_files(settings, tmp_path):
    """A data folder that no other test has stored files in."""
    settings.DATA_DIR = tmp_path / "data"
    settings.MEDIA_ROOT = settings.DATA_DIR / "media"
    settings.MEDIA_ROOT.mkdir(parents=True)
    return settings.MEDIA_ROOT


@pytest.fixture
def queued(own_files, practice, upload):
    return upload(practice, answers("lamp", right=7, wrong=3), score=False)
