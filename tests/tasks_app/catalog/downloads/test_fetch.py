"""What holds for both hosts."""

import errno
import os
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from spatial_arena.connection import Connection
from tasks_app.catalog.downloads import DownloadError, download, hosts
from tasks_app.catalog.downloads.cache import Cache
from tasks_app.catalog.downloads.sources import Source
from tests.support.hubs import ENDPOINT_VARIABLES, TOKEN, Reply

REPOSITORY = "owner/levels"
RECORDS, PICTURE = "lamp/test.jsonl", "lamp/images/é #1.png"
FILES = {
    "lamp/images/empty.png": b"",
    PICTURE: bytes(range(256)) * 400,
    "lamp/images/twin.png": bytes(range(256)) * 400,
    RECORDS: b'{"id": "lamp-000"}\n' * 10,
}
WRONG_BYTES = Reply(body=FILES[PICTURE][::-1])


@pytest.fixture(params=["hf", "github"])
def source(request):
    return f"{request.param}:{REPOSITORY}@main"


@pytest.fixture
def host(source, hub, github):
    mock = hub if source.startswith("hf:") else github
    mock.repositories[REPOSITORY] = dict(FILES)
    github.in_lfs = (".png",)
    return mock


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(hosts, "THREADS", 1)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_files_arrive_under_the_commit_that_the_branch_names(fetch, source, host):
    result = fetch(source)
    assert contents(result.path) == FILES
    assert result.source == source.replace("main", host.commit(REPOSITORY))
    assert {request.headers["authorization"] for request in host.requests} == {f"Bearer {TOKEN}"}


def test_a_complete_copy_costs_no_request_by_branch_or_by_commit(fetch, source, host):
    first = fetch(source)
    host.requests.clear()
    assert fetch(source) == fetch(first.source) == first
    assert host.requests == []


def test_a_newer_commit_is_fetched_beside_the_old_one(fetch, source, host):
    old = fetch(source)
    host.repositories[REPOSITORY][RECORDS] = b"{}"
    new = fetch(source.replace("main", host.commit(REPOSITORY)))
    assert (new.path / RECORDS).read_bytes() == b"{}"
    assert contents(old.path) == FILES


def test_the_media_may_be_left_for_later(fetch, source, host):
    assert list(contents(fetch(source, with_media=False).path)) == [RECORDS]
    assert contents(fetch(source).path) == FILES
    assert len(host.fetched) == len(set(host.fetched))


@pytest.mark.usefixtures("one_at_a_time")
def test_records_come_before_media(fetch, hub):
    hub.repositories[REPOSITORY] = FILES
    fetch(f"hf:{REPOSITORY}")
    assert hub.fetched[0] == RECORDS


@pytest.mark.usefixtures("one_at_a_time")
def test_a_partial_copy_is_no_success_and_is_carried_on(fetch, source, host, said):
    host.interfere("twin.png", Reply(503))
    for _ in range(2):
        with pytest.raises(DownloadError, match=r"is failing \(HTTP 503\)"):
            fetch(source)
    host.recover()
    host.fetched.clear()
    assert contents(fetch(source).path) == FILES
    assert host.fetched == ["lamp/images/twin.png"]
    assert said[-1] == "Downloading 1 file, 100.0\xa0KB."


@pytest.mark.parametrize(
    "reply",
    [WRONG_BYTES, Reply(500), Reply(429), Reply(body=FILES[PICTURE], cut_after=1000)],
    ids=["wrong bytes", "server error", "rate limit", "broken connection"],
)
def test_a_passing_fault_is_overcome(fetch, source, host, reply):
    host.interfere(PICTURE, reply, times=1)
    assert contents(fetch(source).path) == FILES


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (WRONG_BYTES, "#1.png arrived cut short or altered"),
        (Reply(body=FILES[PICTURE][:50]), "#1.png arrived cut short or altered"),
        (Reply(403), r"refused .* \(HTTP 403\)\. Check that \w+_TOKEN"),
        (Reply(429), r"limiting requests.* set \w+_TOKEN"),
        (Reply(403, headers={"X-RateLimit-Remaining": 0}), "limiting requests"),
        (Reply(429, headers={"RateLimit": '"resolvers";r=0;t=1200'}), "a wait of 20 minutes"),
    ],
)
def test_a_lasting_fault_is_named_and_leaves_no_file(fetch, source, host, cache, reply, message):
    host.interfere(PICTURE, reply)
    with pytest.raises(DownloadError, match=message):
        fetch(source)
    assert not list(cache.rglob("*#1.png")) + list(cache.rglob("partial"))


@pytest.mark.usefixtures("one_at_a_time")
def test_a_short_rate_limit_is_waited_out(fetch, source, host, capsys, monkeypatch):
    pauses = []
    monkeypatch.setattr(Connection, "pause", lambda self, seconds=0: pauses.append(seconds))
    host.interfere(".png", Reply(429, headers={"RateLimit": '"resolvers";r=0;t=280'}), times=2)
    assert contents(fetch(source).path) == FILES
    assert 200 < max(pauses) <= 280
    assert capsys.readouterr().err.count("Waiting 280 s") == 1


@pytest.mark.parametrize("path", [RECORDS, PICTURE])
def test_a_file_spoilt_in_the_cache_is_never_read_and_is_fetched_again(fetch, source, host, path):
    (fetch(source).path / path).write_bytes(FILES[path].upper())
    assert contents(fetch(source, with_media=False).path).items() <= FILES.items()
    assert contents(fetch(source).path) == FILES


def test_a_spoilt_listing_is_fetched_again(fetch, source, host, cache):
    first = fetch(source)
    next(cache.rglob("main.json")).write_text('{"commit": "')
    host.fetched.clear()
    assert fetch(source) == first
    assert host.fetched == []


def test_a_listing_that_has_gone_stale_is_forgotten(fetch, source, host):
    fetch(source, with_media=False)
    del host.repositories[REPOSITORY][PICTURE]
    with pytest.raises(DownloadError, match="but does not have it"):
        fetch(source)
    assert contents(fetch(source).path) == host.repositories[REPOSITORY]


@pytest.mark.parametrize(("old", "new"), [("levels", "absent"), ("main", "absent"), ("main", "0" * 40)])
def test_a_wrong_name_is_named(fetch, source, host, old, new):
    with pytest.raises(DownloadError, match=f"does not have {source.replace(old, new)}"):
        fetch(source.replace(old, new))


def test_a_repository_without_levels_is_refused(fetch, source, host):
    host.repositories[REPOSITORY] = {"README.md": b"Soon."}
    with pytest.raises(DownloadError, match="holds none of the files needed"):
        fetch(source)


@pytest.mark.parametrize("path", ["../../../../../../out.jsonl", "{folder}/out.jsonl", "a/../../out.jsonl"])
def test_a_path_that_would_leave_the_cache_is_refused(fetch, source, host, tmp_path, path):
    host.repositories[REPOSITORY][path.format(folder=tmp_path)] = b"{}"
    with pytest.raises(DownloadError, match="would leave the cache"):
        fetch(source)
    assert host.fetched == []


@pytest.mark.parametrize("body", [b"<html>\nSign in to the network\n</html>", b"[]", b'{"sha": "../up"}'])
def test_an_answer_that_is_no_listing_is_refused(fetch, source, host, body):
    host.interfere("/api/", Reply(body=body))
    with pytest.raises(DownloadError, match=r"is not Hugging Face’s|archive .* arrived cut short or altered"):
        fetch(source)


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_no_connection(fetch, source, monkeypatch, listening):
    monkeypatch.setattr(hosts, "TIMEOUT_SECONDS", 0.05)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        os.environ.update(dict.fromkeys(ENDPOINT_VARIABLES, f"http://{address}"))  # the mocks put it back
        with pytest.raises(DownloadError, match=f"The connection to .* failed. {address}"):
            fetch(source)


def test_too_little_space_is_found_before_any_file(fetch, source, host, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2000))
    with pytest.raises(DownloadError, match=r"needs 200\.\d\sKB, and 2\.0\sKB is free"):
        fetch(source)
    assert host.fetched == []


def test_a_disk_that_fills_on_the_way(fetch, source, host, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(DownloadError, match=r"cannot be stored \(No space left"):
        fetch(source)


def test_a_cache_that_cannot_be_written(fetch, source, cache):
    cache.write_text("A file is in the way.")
    with pytest.raises(DownloadError, match=r"cannot be stored \(Not a directory\)"):
        fetch(source)


def test_a_second_download_waits_for_the_first(source, host, cache):
    waiting = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with Cache(cache, Source.parse(source)).locked(print):
            second = pool.submit(download, source, cache, lambda line: "Waiting" in line and waiting.set())
            assert waiting.wait(60)
            assert host.requests == []
        assert contents(second.result().path) == FILES
