import os

import pytest
from huggingface_hub import constants

from tasks_app.catalog.downloads import DownloadError
from tests.support.hubs import Reply

FILES = {f"part-{number}.jsonl": b"%d" % number for number in range(5)}


@pytest.fixture(autouse=True)
def levels(hub):
    hub.repositories["owner/levels"] = FILES


def test_every_page_of_the_listing_is_read_and_a_file_costs_one_request(fetch, hub):
    hub.page_size = 2
    fetch("hf:owner/levels")
    assert sorted(hub.fetched) == list(FILES)
    assert len(hub.requests) == 1 + 3 + len(FILES)


@pytest.mark.parametrize("route", ["/revision/", "/tree/", "/resolve/"])
def test_a_gated_dataset_says_how_to_get_in(fetch, hub, route):
    hub.interfere(route, Reply(403, headers={"X-Error-Code": "GatedRepo"}))
    with pytest.raises(DownloadError, match=r"is gated\. Accept its terms .* HF_TOKEN"):
        fetch("hf:owner/levels")


def test_a_stranger_is_told_to_check_the_name(fetch, hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    hub.interfere("/api/", Reply(401))
    with pytest.raises(DownloadError, match="does not have hf:owner/levels"):
        fetch("hf:owner/levels")


def test_a_name_that_the_hub_cannot_hold(fetch):
    with pytest.raises(DownloadError, match="does not have hf:owner/a--b"):
        fetch("hf:owner/a--b")


def test_offline_mode_allows_only_the_cache(fetch, hub, monkeypatch):
    cached = fetch("hf:owner/levels")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert fetch("hf:owner/levels") == cached
    with pytest.raises(DownloadError, match="HF_HUB_OFFLINE is set"):
        fetch("hf:owner/other")


def test_an_endpoint_that_is_no_address(fetch, hub):
    os.environ["HF_ENDPOINT"] = hub.url.removeprefix("http://")  # the mock puts the environment back
    with pytest.raises(DownloadError, match=r"HF_ENDPOINT is .* give an http"):
        fetch("hf:owner/levels")
