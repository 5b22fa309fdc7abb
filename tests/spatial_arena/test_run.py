import json
import signal
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

import pytest

from spatial_arena.connection import Connection, seconds_to_wait
from spatial_arena.journal import open_journal
from spatial_arena.settings import Settings
from tests.spatial_arena.mock_server import HANG_UP, completion, failure, in_turn, solver

OUT = Path("m.jsonl")


@pytest.fixture
def run(arena, model, lamps):
    return lambda *more: arena("run", "data", "--endpoint", model.url, "--model", "m", *more)


def lines():
    return [json.loads(line) for line in OUT.read_bytes().splitlines()]


def test_a_run_is_ready_to_score(arena, run, model, lamps):
    model.respond = solver(lamps)

    result = run("--limit=3", "--repeats=2", "--max-tokens=50", "--temperature=0", '--extra={"seed": 1}')

    assert (result.status, result.out) == (0, "m.jsonl: 6 complete; 12,000 tokens in, 42 out.\n")
    assert "Next: arena score data m.jsonl --limit 3" in result.err
    summary = json.loads(arena("score", "data", OUT, "--json").out)["tasks"]["lamp"]
    assert (summary["passed"], summary["answered"]) == (3, 3)
    assert model.calls == {("/v1/chat/completions", None)}
    system, user = model.requests[0].pop("messages")
    assert model.requests[0] == {
        "model": "m",
        "max_completion_tokens": 50,
        "max_tokens": 50,
        "temperature": 0,
        "seed": 1,
    }
    assert system["content"] == lamps[0].prompt.system
    assert [part["type"] for part in user["content"]] == ["text", "text", "image_url"]


def test_requests_overlap(run, model):
    together = threading.Barrier(3)
    model.respond = lambda body: completion(str(together.wait(60)))

    assert run("--limit=3", "--concurrency=3").status == 0
    assert sorted(line["reply"] for line in lines()) == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("response", "state"),
    [
        (completion("NUL \0, half a pair \ud800 and \u2028"), "complete"),
        (completion("First I", "length"), "truncated"),
        (completion(None, refusal="No."), "refused"),
        ((400, {"error": {"code": "content_filter"}}), "refused"),
        (failure(400, "Too long."), "error"),
        (failure(200, "The upstream model failed."), "error"),
        ((200, b"<html>"), "error"),
        (HANG_UP, "error"),
    ],
)
def test_how_a_reply_ended_reaches_the_reader(arena, run, model, response, state):
    model.respond = in_turn(response)

    assert run("--limit=1", "--retries=1").status == (state == "error")
    assert json.loads(arena("score", "data", OUT, "--json").out)["results"][0]["state"] == state


def test_the_key_goes_to_the_endpoint_alone(run, model, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-secret")
    model.respond = in_turn(failure(400, "The key sk-secret is odd."))

    result = run("--limit=1", "--key-env=MY_KEY")

    assert model.calls == {("/v1/chat/completions", "Bearer sk-secret")}
    assert "The key [the key] is odd" in result.err
    assert "sk-secret" not in result.out + result.err + OUT.read_text()
    assert "127.0.0.1" not in OUT.read_text()
    assert "sk-secret" not in run("--key-env=sk-secret").err


def test_it_backs_off_and_honours_retry_after(run, model, monkeypatch):
    pauses = []
    monkeypatch.setattr(Connection, "pause", lambda self, seconds: pauses.append(seconds))
    model.respond = in_turn(failure(503), HANG_UP, failure(429, Retry_After="800"), completion("At last."))

    assert run("--limit=1").status == 0
    assert [line["reply"] for line in lines()] == ["At last."]
    assert pauses[1] <= pauses[3] <= pauses[5] < 1
    assert 600 < pauses[-1] <= 800


def test_retry_after_may_be_a_date():
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)

    assert 3000 < seconds_to_wait({"Retry-After": in_an_hour}) <= 3600
    for text, seconds in {"1.5": 1.5, "soon": 0, "": 0, "-1": 0, "nan": 0}.items():
        assert seconds_to_wait({"Retry-After": text}) == seconds


def test_resuming_asks_only_what_is_missing_failed_or_torn(arena, run, model, lamps):
    model.respond = in_turn(completion("Kept."), failure(400), completion("Torn."))
    run("--limit=3", "--concurrency=1")
    OUT.write_bytes(OUT.read_bytes()[:-20])
    model.requests.clear()
    model.respond = solver(lamps)

    result = run("--limit=4")

    assert "cut short" in result.err
    assert len(model.requests) == 3
    results = json.loads(arena("score", "data", OUT, "--json").out)["results"]
    assert {each["id"]: each["status"] for each in results} == {
        level.id: "passed" if place else "invalid_output" for place, level in enumerate(lamps[:4])
    }
    assert "nothing new" in run("--limit=4").out


def test_a_whole_last_line_needs_no_line_end(run, lamps):
    run("--limit=1")
    OUT.write_bytes(OUT.read_bytes().rstrip())
    run("--limit=2")

    assert [line["id"] for line in lines()] == [level.id for level in lamps[:2]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("My notes", "did not write"),
        ('{"id": "lamp-p001", "reply": ""}\n', "did not write"),
        ('{"task": "lamp", "id": "a", "repeat": 1, "state": "error", "model": "x"}\n{"ta', "the model 'x'"),
    ],
)
def test_another_file_is_left_as_it_is(run, content, cause):
    OUT.write_text(content)

    result = run()

    assert (result.status, OUT.read_text()) == (2, content)
    assert cause in result.err


def test_two_runs_cannot_share_a_file(run):
    with open_journal(OUT, "data", Settings(model="m"), {}):
        assert "Another `arena run`" in run().err


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (failure(401, "Bad key."), "(HTTP 401: Bad key). Check the key"),
        (failure(404), "Check --model"),
        (failure(307, Location="/elsewhere"), "Check --endpoint"),
        (failure(429, Retry_After="7200"), "a wait of 120 minutes"),
        (failure(400, "No pictures."), "10 requests in a row failed"),
    ],
)
def test_a_hopeless_run_stops(run, model, response, cause):
    model.respond = in_turn(response)

    result = run()

    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--endpoint=no-scheme/v1", "is not a web address"),
        ("--task=voi", "data has no task 'voi'. It has lamp."),
        ("--out=data", "data: Is a directory."),
        ("--repeats=0", "not a whole number from 1"),
        ("--temperature=nan", "not a number"),
        ("--extra=[]", "not a JSON object"),
        ("--key-env=NOT_SET", "is not set"),
        ("--edition=practice", "not allowed with"),
    ],
)
def test_bad_input(run, model, flag, cause):
    result = run(flag)

    assert (result.status, model.requests) == (2, [])
    assert cause in result.err


def test_an_endpoint_that_is_not_there(run, closed_port):
    result = run("--endpoint", closed_port)

    assert (result.status, lines()) == (2, [])
    assert "cannot be reached (Connection refused)" in result.err


def test_ctrl_c_keeps_the_replies_and_waits_for_no_request(arena, model, lamps):
    release = threading.Event()

    def respond(body):
        if len(model.requests) > 1:
            release.wait()
            return HANG_UP
        return failure(400)  # told on stderr once its line is written

    model.respond = respond
    command = [sys.executable, "-m", "benchmark_site", "run", "data", "--model=m", "--concurrency=1"]
    with subprocess.Popen(
        [*command, "--endpoint", model.url],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            assert "To ask: 10 requests" in process.stderr.readline()
            process.stderr.readline()
            process.send_signal(signal.SIGINT)
            _, said = process.communicate(timeout=60)
        finally:
            process.kill()
            release.set()

    assert (process.returncode, said) == (130, "Stopped. Run the same command again to carry on.\n")
    assert [line["id"] for line in lines()] == [lamps[0].id]
