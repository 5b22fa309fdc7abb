import json
from pathlib import Path

import pytest

from scoring.core.episode import Image, Observation, Prompt
from scoring.drawing import Drawing
from scoring.drawing.png import to_png
from spatial_arena.estimate import Estimate
from spatial_arena.settings import tags
from tests.support.factories import records, write_lines

OUT = Path("m.jsonl")


@pytest.fixture
def run(arena, model, lamps):
    return lambda *more: arena("run", "data", "--endpoint", model.url, "--model=m", "--limit=1", *more)


def test_a_line_says_how_it_was_made_and_nothing_private(run, model):
    extra = {"top_k": 5, "api_key": "hunter2", "route": {"to": ["https://inside.example"]}}

    run("--temperature=0", "--extra", json.dumps(extra))

    settings = json.loads(OUT.read_text())["settings"]
    assert settings["extra"] == {"top_k": 5, "api_key": "[withheld]", "route": {"to": ["[withheld]"]}}
    assert model.requests[0]["api_key"] == "hunter2"
    told = {"temperature": 0, "max_tokens": None, "served_model": "m-0613", "pictures": "our drawings"}
    assert settings.items() >= told.items()
    assert all(settings[name] for name in ("data_digest", "arena_version", "date"))
    assert tags(settings) == []


def test_resuming_under_other_settings_is_refused(run, model):
    run("--max-tokens=5")
    before = OUT.read_bytes()

    assert "max_tokens 5 (now unset) and temperature unset (now 1.0)" in run("--temperature=1").err
    write_lines(Path("data/lamp/test.jsonl"), records("lamp")[1:])
    assert "data_digest" in run("--max-tokens=5").err
    assert (OUT.read_bytes(), len(model.requests)) == (before, 1)


def test_a_file_without_settings_resumes_but_not_as_an_ablation(run, lamps):
    line = {"task": "lamp", "id": lamps[0].id, "repeat": 1, "model": "m", "edition": "data"}
    write_lines(OUT, [line | {"state": "complete", "reply": ""}])

    assert run("--limit=2", "--text-only").status == 2
    assert "1 complete" in run("--limit=2", "--temperature=1").out
    assert (
        json.loads(OUT.read_text().splitlines()[1])["settings"]["earlier_answers"] == "settings not recorded"
    )


def test_ablations(run, model, lamps):
    Path("system.txt").write_text("{system}\r\nBe {brief}.\r\n", "utf-16")

    run("--text-only", "--system-prompt=system.txt")

    assert model.requests[0]["messages"] == [
        {"role": "system", "content": f"{lamps[0].prompt.system}\nBe {{brief}}."},
        {"role": "user", "content": [{"type": "text", "text": lamps[0].prompt.user}]},
    ]
    settings = json.loads(OUT.read_text())["settings"]
    assert (tags(settings), settings["pictures"]) == (["text only", "own system prompt"], "none")
    assert tags({"shown": {"varies": ["usual", "text only"]}}) == ["text only"]
    assert "played in scenes" in run("--no-labels").err


def test_the_estimate():
    picture = Image("", "image/png", to_png(Drawing(150, 50, [], "")))  # 10 tokens
    seen, estimate = Observation(prompt=Prompt("", "word" * 100), images=[picture]), Estimate()

    estimate.add(seen, 10, budget=1, history=0)
    assert estimate.sentence(5) == "To ask: 10 requests, with about 1,100 tokens in and at most 50 out."
    estimate.add(seen, 2, budget=3, history=1)
    assert (estimate.requests, estimate.input_tokens) == (16, 1100 + 2 * (3 * 100 + (1 + 2 + 2) * 10))
