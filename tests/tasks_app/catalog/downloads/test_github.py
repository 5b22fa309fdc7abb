import pytest

from tasks_app.catalog.downloads import DownloadError
from tests.support.hubs import blob_id, json_reply

FILES = {f"{top}/{inner}/{name}.jsonl": b"{}" for top in "ab" for inner in "cd" for name in "ef"}


@pytest.fixture(autouse=True)
def scenes(github):
    github.repositories["owner/scenes"] = FILES


@pytest.mark.parametrize(("limit", "listings"), [(100, 1), (6, 4), (2, 10)])
def test_a_truncated_listing_is_completed_folder_by_folder(fetch, github, limit, listings):
    github.listing_limit = limit
    fetch("github:owner/scenes@main")
    assert sorted(github.fetched) == list(FILES)
    assert sum("/git/trees/" in request.path for request in github.requests) == listings


def test_a_folder_that_cannot_be_listed_whole_is_refused(fetch, github):
    github.listing_limit = 1
    with pytest.raises(DownloadError, match="too large for GitHub to list; clone"):
        fetch("github:owner/scenes@main")


def test_links_and_submodules_are_left_out(fetch, github):
    blob = {"type": "blob", "sha": blob_id(b"{}"), "size": 2}
    entries = [
        {"path": "a/c/e.jsonl", "mode": "100644", **blob},
        {"path": "a/c/f.jsonl", "mode": "120000", **blob},
        {"path": "vendor.jsonl", "mode": "160000", "type": "commit", "sha": "0" * 40},
    ]
    github.interfere("/git/trees/", json_reply({"tree": entries, "truncated": False}))
    fetch("github:owner/scenes@main")
    assert github.fetched == ["a/c/e.jsonl"]
