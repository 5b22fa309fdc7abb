"""What holds for both hosts."""

import errno
import os
import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest

from tasks_app.catalog.downloads import DownloadError, client, download, transfer
from tasks_app.catalog.downloads.cache import Cache
from tasks_app.catalog.downloads.source import Source
from tests.support.hubs import ENDPOINT_VARIABLES, TOKEN, Reply

REPOSITORY = "owner/levels"
RECORDS, PICTURE = "lamp/test.jsonl", "lamp/images/é #1.png"
FILES = {
    "lamp/images/empty.png": b"",
    PICTURE: bytes(range(256)) * 400,
    "lamp/images/twin.png": bytes(range(256)) * 400,
    RECORDS: b'{"id": "lamp-000"}\n' * 10,
}
WRONG_BYTES = Reply(body=FILES[RECORDS].upper())


@pytest.fixture(params=["hf", "github"])
def source(request):
    return f"{request.param}:{REPOSITORY}@main"


@pytest.fixture
def host(source, hub, github):
    mock = hub if source.startswith("hf:") else github
    mock.repositories[REPOSITORY] = dict(FILES)
    return mock


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(transfer, "THREADS", 1)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_files_arrive_under_the_commit_that_the_branch_names(fetch, source, host):
    result = fetch(source)
    assert contents(result.path) == FILES
    assert result.source == source.replace("main", host.commit(REPOSITORY))
    assert {request.headers["authorization"] for request in host.requests} == {f"Bearer {TOKEN}"}


def test_a_complete_copy_costs_no_request_by_branch_or_by_commit(fetch, source, host, said):
    first = fetch(source)
    host.requests.clear()
    assert fetch(source) == fetch(first.source) == first
    assert host.requests == []
    assert said[-1].startswith("Using the cached copy")


def test_a_newer_commit_is_fetched_beside_the_old_one(fetch, source, host):
    old = fetch(source)
    host.repositories[REPOSITORY][RECORDS] = b"{}"
    new = fetch(source.replace("main", host.commit(REPOSITORY)))
    assert (new.path / RECORDS).read_bytes() == b"{}"
    assert contents(old.path) == FILES


def test_the_caller_may_choose_the_files(fetch, source, host):
    assert list(contents(fetch(source, wanted=lambda path: path == RECORDS).path)) == [RECORDS]
    assert contents(fetch(source).path) == FILES
    assert host.fetched.count(RECORDS) == 1


@pytest.mark.usefixtures("one_at_a_time")
def test_a_partial_copy_is_no_success_and_is_carried_on(fetch, source, host, said):
    host.interfere(RECORDS, Reply(503))
    for _ in range(2):
        with pytest.raises(DownloadError, match=r"is failing \(HTTP 503\)"):
            fetch(source)
    host.recover()
    host.fetched.clear()
    assert contents(fetch(source).path) == FILES
    assert host.fetched == [RECORDS]
    assert "Some of it is here already. Still to fetch: 1 file, 190 bytes." in said


@pytest.mark.usefixtures("one_at_a_time")
def test_ctrl_c_keeps_what_has_arrived(fetch, source, host, cache):
    def interrupt(line):
        if line.startswith("Fetched") and "lamp/images/twin.png" in host.fetched:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download(source, cache, interrupt)
    assert contents(fetch(source).path) == FILES
    assert host.fetched.count(PICTURE) == 1


def test_a_broken_connection_is_carried_on_from_the_last_byte(fetch, source, host):
    host.interfere(PICTURE, Reply(body=FILES[PICTURE], cut_after=1000), times=1)
    assert contents(fetch(source).path) == FILES
    assert {request.headers.get("range") for request in host.requests} == {None, "bytes=1000-"}


@pytest.mark.parametrize(
    "replies",
    [
        [WRONG_BYTES],
        [Reply(500)],
        [Reply(429, headers={"Retry-After": 0})],
        [Reply(body=b"{"), Reply(body=FILES[RECORDS])],
        [Reply(body=b"{"), Reply(416)],
        [Reply(body=b"wrong start")],
    ],
    ids=["wrong bytes", "server error", "rate limit", "range ignored", "range refused", "wrong start"],
)
def test_a_passing_fault_is_overcome(fetch, source, host, replies):
    for reply in replies:
        host.interfere(RECORDS, reply, times=1)
    assert contents(fetch(source).path) == FILES


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (WRONG_BYTES, "test.jsonl does not match its published checksum"),
        (Reply(body=FILES[RECORDS] * 2), "test.jsonl does not match its published checksum"),
        (Reply(body=FILES[RECORDS][:50]), r"test.jsonl was cut short \(50 of 190 bytes\)"),
        (Reply(403), r"refused .* \(HTTP 403\); check that \w+_TOKEN"),
        (Reply(429), r"limiting requests; set \w+_TOKEN"),
        (Reply(429, headers={"RateLimit": '"resolvers";r=0;t=600'}), "in 10 minutes"),
    ],
)
def test_a_lasting_fault_is_named_and_leaves_no_file(fetch, source, host, cache, reply, message):
    host.interfere(RECORDS, reply)
    with pytest.raises(DownloadError, match=message):
        fetch(source)
    assert not list(cache.rglob("test.jsonl"))


def test_a_short_rate_limit_is_waited_out(fetch, source, host, said, monkeypatch):
    pauses = []
    monkeypatch.setattr(client.Client, "pause", lambda self, seconds=0: pauses.append(seconds))
    host.interfere(".png", Reply(429, headers={"Retry-After": 120}), times=2)
    assert contents(fetch(source).path) == FILES
    assert pauses.count(120) == 2
    assert sum("Waiting 120 s" in line for line in said) == 1


def test_a_spent_hourly_allowance_says_when_to_come_back(fetch, source, host):
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 1800}
    host.interfere("/api/", Reply(403, headers=spent))
    with pytest.raises(DownloadError, match=r"limiting requests.* in \d\d minutes"):
        fetch(source)
    assert len(host.requests) == 1


def test_a_file_spoilt_in_the_cache_is_fetched_again(fetch, source, host):
    (fetch(source).path / RECORDS).write_bytes(WRONG_BYTES.body)
    host.fetched.clear()
    assert contents(fetch(source).path) == FILES
    assert host.fetched == [RECORDS]


def test_a_spoilt_listing_is_fetched_again(fetch, source, host, cache):
    first = fetch(source)
    next(cache.rglob("main.json")).write_text('{"commit": "')
    host.fetched.clear()
    assert fetch(source) == first
    assert host.fetched == []


def test_a_listing_that_has_gone_stale_is_forgotten(fetch, source, host):
    fetch(source, wanted=lambda path: path == RECORDS)
    del host.repositories[REPOSITORY][PICTURE]
    with pytest.raises(DownloadError, match="but does not have it"):
        fetch(source)
    assert contents(fetch(source).path) == host.repositories[REPOSITORY]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("levels", "absent", "has no repository owner/absent"),
        ("main", "absent", "has no revision “absent”"),
        ("main", "0" * 40, "has no revision “0000"),
    ],
)
def test_a_wrong_name_is_named(fetch, source, host, old, new, message):
    with pytest.raises(DownloadError, match=message):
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
    with pytest.raises(DownloadError, match="is not a listing"):
        fetch(source)


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_no_connection(fetch, source, monkeypatch, listening):
    monkeypatch.setattr(client, "TIMEOUT", httpx2.Timeout(0.05))
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        os.environ.update(dict.fromkeys(ENDPOINT_VARIABLES, f"http://{address}"))  # the mocks put it back
        with pytest.raises(DownloadError, match=f"The connection to {address} failed"):
            fetch(source)


def test_too_little_space_is_found_before_any_file(fetch, source, host, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2000))
    with pytest.raises(DownloadError, match=r"needs 205\.0 kB but .* has 2\.0 kB free"):
        fetch(source)
    assert host.fetched == []


def test_a_disk_that_fills_on_the_way(fetch, source, host, monkeypatch):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "touch", full)
    with pytest.raises(DownloadError, match="is full; free some space"):
        fetch(source)


def test_a_cache_that_cannot_be_written(fetch, source, cache):
    cache.write_text("A file is in the way.")
    with pytest.raises(DownloadError, match=r"cannot be written \(Not a directory\)"):
        fetch(source)


def test_a_second_download_waits_for_the_first(source, host, cache):
    waiting = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with Cache(cache, Source.parse(source)).locked(print):
            second = pool.submit(download, source, cache, lambda line: waiting.set())
            assert waiting.wait(60)
            assert host.requests == []
        assert contents(second.result().path) == FILES
