import pytest

from tasks_app.catalog.downloads import DownloadError, is_remote
from tasks_app.catalog.downloads.sources import Source


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("hf:a-b/c.d", Source("hf", "a-b/c.d", "main")),
        ("hf:a/b@refs/pr/1", Source("hf", "a/b", "refs/pr/1")),
        ("github:a/b@v1.0", Source("github", "a/b", "v1.0")),
        ("github:a/b", Source("github", "a/b", "HEAD")),
    ],
)
def test_a_source_is_read(text, source):
    assert is_remote(text)
    assert Source.parse(text) == source


@pytest.mark.parametrize(
    "text", ["hf:", "hf:a", "hf:a/b/c", "hf:a/b@", "hf:../b", "github:a/..@v", "hf:a/b@../c"]
)
def test_a_malformed_source_is_shown_the_right_form(text):
    assert is_remote(text)
    with pytest.raises(DownloadError, match="Write hf:OWNER/NAME"):
        Source.parse(text)


@pytest.mark.parametrize("text", ["data/simverse", "./hf:a/b", "hf", ""])
def test_a_path_is_not_remote(text):
    assert not is_remote(text)
