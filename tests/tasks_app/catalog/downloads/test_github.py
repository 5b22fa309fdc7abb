import subprocess

import pytest

from tasks_app.catalog.downloads import DownloadError
from tests.support.hubs import Reply


@pytest.fixture(scope="module")
def made_by_git(tmp_path_factory):
    """A real commit's id and its archive, which holds a file, a link and a file that is not needed."""
    folder = tmp_path_factory.mktemp("repository")

    def git(*arguments):
        settings = ["-c", "user.name=Tests", "-c", "user.email=tests@example.org", "-c", "commit.gpgsign=no"]
        return subprocess.check_output(["git", *settings, *arguments], cwd=folder)

    (folder / "levels.jsonl").write_text("{}")
    (folder / "README.md").write_text("Levels.")
    (folder / "link.jsonl").symlink_to("README.md")
    git("init", "--quiet")
    git("add", ".")
    git("commit", "--message=Levels")
    return git("rev-parse", "HEAD").decode().strip(), git("archive", "--format=tgz", "--prefix=top/", "HEAD")


def test_gits_own_archive_gives_the_commit_and_plain_files_alone(fetch, github, made_by_git):
    commit, archive = made_by_git
    github.interfere("/tarball/", Reply(body=archive))

    result = fetch("github:owner/levels")

    assert result.source == f"github:owner/levels@{commit}"
    assert {path.name: path.read_text() for path in result.path.iterdir()} == {"levels.jsonl": "{}"}


@pytest.mark.parametrize("ending", [b"", bytes(8)], ids=["cut short", "wrong checksum"])
def test_a_damaged_archive_gives_no_file(fetch, github, made_by_git, cache, ending):
    github.interfere("/tarball/", Reply(body=made_by_git[1][:-8] + ending))

    with pytest.raises(DownloadError, match="arrived cut short or altered"):
        fetch("github:owner/levels")

    assert not list(cache.rglob("*.jsonl"))
