"""`arena run` against the ways in which real servers behave."""

import json
from pathlib import Path

import pytest

from tests.spatial_arena.mock_server import completion, failure, in_turn, user_text

FINE = completion("Fine.")


@pytest.fixture
def run(arena, model, lamps):
    return lambda *more: arena("run", "data", "--endpoint", model.url, "--model=m", "--concurrency=1", *more)


def lines():
    return [json.loads(line) for line in Path("m.jsonl").read_bytes().splitlines()]


def counting(prompt_tokens, **more):
    return 200, FINE[1] | {"usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 1}, **more}


@pytest.mark.parametrize(
    "fault",
    [
        (200, {"error": {"code": 429, "message": "Slow down."}}),
        (200, {"choices": [{"message": {"content": ""}, "finish_reason": "error", "error": {"code": 502}}]}),
        (503, [{"error": {"code": 503, "message": "Overloaded."}}]),
        *(completion("Half a", ending) for ending in ("abort", "repetition", "MALFORMED_RESPONSE", "OTHER")),
    ],
)
def test_a_fault_is_tried_again_and_is_not_the_model_s_miss(run, model, fault):
    model.respond = in_turn(fault, FINE, fault)

    assert run("--limit=2", "--retries=1").status == 1
    assert [(line["state"], line["reply"]) for line in lines()] == [("complete", "Fine."), ("error", "")]


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (completion(None, "content_filter: PROHIBITED_CONTENT"), {"state": "refused"}),
        (completion("Yes", "STOP", reasoning="Hm"), {"state": "complete", "reasoning": "Hm"}),
        (completion("<think>Hm", None), {"state": "truncated", "reply": "<think>Hm"}),
        (
            completion([{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Yes"}]),
            {"reply": "Yes", "reasoning": "Hm"},
        ),
    ],
)
def test_endings_and_reasoning(run, model, response, expected):
    model.respond = in_turn(response)

    assert (run("--limit=1").status, len(model.requests)) == (0, 1)
    assert lines()[0].items() >= expected.items()


def test_a_flagged_input_is_refused_even_if_it_comes_first(run, model, lamps):
    model.respond = lambda body: failure(403, "Flagged.") if user_text(body) == lamps[0].prompt.user else FINE

    assert run("--limit=2").status == 0
    assert [line["state"] for line in lines()] == ["refused", "complete"]


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (failure(403, "Key limit exceeded."), "Key limit exceeded). Check that the key"),
        ((400, [{"error": {"message": "API key not valid."}}]), "API key not valid). Check the key"),
        ((200, {"error": {"code": 402, "message": "No credit."}}), "Check the account’s credit"),
        (counting(60), "context size is too small"),
    ],
)
def test_what_would_spoil_every_later_answer_stops_the_run(run, model, response, cause):
    model.respond = in_turn(FINE, response)

    result = run("--limit=3")

    assert (result.status, [line["state"] for line in lines()]) == (2, ["complete"])
    assert cause in result.err


@pytest.mark.parametrize(("with_task", "status"), [(900, 2), (1500, 0)])
def test_pictures_do_not_hide_that_ollama_dropped_the_task(run, model, with_task, status):
    def ollama(body):
        has_task = len(body["messages"][1]["content"]) == 3
        return counting(with_task if has_task else 900, system_fingerprint="fp_ollama")

    model.respond = ollama

    assert run("--limit=1").status == status
    assert run("--limit=1", "--no-context-check").status == 0


@pytest.mark.parametrize("refused", ["max_tokens", "max_completion_tokens"])
def test_the_token_limit_goes_by_the_name_that_the_server_takes(run, model, refused):
    model.respond = lambda body: failure(400, f"Unsupported: '{refused}'.") if refused in body else FINE

    assert run("--limit=2", "--max-tokens=9").status == 0
    for body in model.requests[-2:]:
        assert [value for name, value in body.items() if name.startswith("max_")] == [9]
