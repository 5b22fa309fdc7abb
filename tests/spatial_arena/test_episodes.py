import json
from pathlib import Path

import pytest

import scoring
from scoring.spatialworld.actions.syntax import CLOSING_TAG, OPENING_TAG
from tests.spatial_arena.mock_server import completion, failure, in_turn, player
from tests.support.factories import dataset, load_edition, records

TASK = "procthor"


@pytest.fixture
def flat(monkeypatch):
    """The one level of any dataset that is loaded."""
    data = dataset(**{TASK: records(TASK, 1)})
    monkeypatch.setattr(scoring, "load", lambda *arguments, **options: data)
    return next(iter(data[TASK].values()))


def moves(level):
    return [completion(f"So: {OPENING_TAG}{action}{CLOSING_TAG}") for action in level.solution()["actions"]]


def test_a_local_episode_survives_a_slip_and_keeps_a_window(arena, model, flat):
    model.respond = in_turn(completion("Hmm \ud800.", "length", reasoning_content="Where?"), *moves(flat))

    assert arena("run", "flats", "--endpoint", model.url, "--model=m", "--window=1").status == 0

    assert json.loads(arena("score", "flats", "m.jsonl", "--json").out)["tasks"][TASK]["passed"] == 1
    turns = [request["messages"] for request in model.requests]
    assert [len(messages) for messages in turns] == [2] + [4] * len(moves(flat))
    assert all(flat.agent_prompt.user in messages[1]["content"][0]["text"] for messages in turns)
    assert "does not parse" in turns[1][-1]["content"][0]["text"]
    assert turns[0][-1]["content"][-1]["image_url"]["url"].startswith("data:image/")
    line = json.loads(Path("m.jsonl").read_text())
    assert (line["protocol"], line["reach"], line["usage"]["input_tokens"]) == (
        "schematic",
        1,
        2000 * len(turns),
    )
    first, *rest = line["transcript"]
    said = {"reply": "Hmm \ud800.", "reasoning": "Where?", "state": "truncated"}
    assert first == said | {"action": first["action"], "input_tokens": 2000, "output_tokens": 7}
    assert [turn["action"] for turn in rest] == flat.solution()["actions"]


def test_a_file_of_the_first_release_resumes(arena, model, flat):
    run = {"task": TASK, "id": flat.id, "repeat": 1, "model": "m", "edition": "flats"}
    Path("m.jsonl").write_text(json.dumps(run | {"state": "complete", "answer": flat.solution()}) + "\n")
    model.respond = in_turn(completion("EndTask(FAIL)"))

    assert arena("run", "flats", "--endpoint", model.url, "--model=m", "--repeats=2").status == 0

    assert len(model.requests) == 1
    rows = scoring.read_predictions(["m.jsonl"], scoring.load("flats"))
    assert [(row.repeat, row.played, row.judge(flat).passed) for row in rows] == [
        (1, True, True),
        (2, True, False),
    ]


def test_a_model_that_never_acts_is_stopped(arena, model, flat, monkeypatch):
    monkeypatch.setattr("scoring.core.episode.MAX_INVALID_ACTIONS", 2)

    arena("run", "flats", "--endpoint", model.url, "--model=m")

    assert len(model.requests) == 2
    assert json.loads(Path("m.jsonl").read_text())["answer"] == {"actions": []}


@pytest.mark.parametrize("sealed", [False, True])
def test_a_site_s_episode_carries_on_where_it_stood(arena, model, running, flat, sealed):
    from tasks_app.catalog.models import Edition
    from tasks_app.submissions.models import Submission, Turn

    load_edition("flats", **{TASK: records(TASK, 1)})
    Edition.objects.update(sealed=sealed)
    first, *rest = moves(flat)
    model.respond = in_turn(first, failure(400), *rest)
    command = ["run", "--edition=flats", "--endpoint", model.url, "--model=m", "--repeats=2"]

    assert arena(*command).status == 1
    result = arena(*command)

    assert result.status == 0
    assert f"Private entry: {running.url}/" in result.out
    assert len(model.requests) == len(rest) + 2
    assert list(Turn.objects.values_list("action", flat=True)) == flat.solution()["actions"]
    lines = map(json.loads, Path("m.jsonl").read_text().splitlines())
    kept = [
        (line["answer"], line["protocol"], line["turns_before"], len(line["transcript"])) for line in lines
    ]
    assert kept == ([] if sealed else [(flat.solution(), "schematic", 1, len(rest))])
    assert set(Turn.objects.values_list("state", "input_tokens", "output_tokens")) == {("complete", 2000, 7)}
    settings = Submission.objects.get(origin="api").settings
    assert [settings[name] for name in ("model", "served_model", "pictures")] == ["m", "m-0613", "our frames"]
    assert "needs an API token" in arena(*command, "--token=").err


def test_an_interrupted_episode_goes_on_as_if_it_had_never_stopped(arena, model, flat):
    command = ["run", "flats", "--endpoint", model.url, "--model=m", "--window=1", "--retries=0"]
    model.respond = in_turn(*moves(flat))
    arena(*command, "--out=whole.jsonl")
    unbroken, model.requests = model.requests, []
    model.respond = in_turn(*moves(flat)[:2], failure(503), *moves(flat)[2:])

    assert [arena(*command).status, arena(*command).status] == [1, 0]

    assert model.requests == unbroken[:3] + unbroken[2:]
    assert Path("m.jsonl").read_text().splitlines()[-1] == Path("whole.jsonl").read_text().strip()


def test_a_site_s_entry_keeps_its_settings(arena, model, running, flat):
    from tasks_app.submissions.models import Submission

    load_edition("flats", **{TASK: records(TASK, 1)})
    command = ["run", "--edition=flats", "--endpoint", model.url, "--model=m"]
    solve = player([flat])
    model.respond = lambda body: failure(400, "Too hot.") if "temperature" in body else solve(body)
    assert [arena(*command, "--temperature=9").status, arena(*command).status] == [1, 0]

    refused = arena(*command, "--temperature=1", "--no-labels", "--out=new.jsonl")

    assert (refused.status, Path("new.jsonl").read_text()) == (2, "")
    assert "temperature unset (now 1.0) and shown 'usual' (now 'frames without labels')" in refused.err
    assert arena(*command, "--no-labels", "--name=m bare").status == 0
    arena("run", "flats", *command[2:], "--no-labels", "--out=local.jsonl")
    sixth_turns = (each["messages"] for each in model.requests if len(each["messages"]) == 12)
    labelled, on_site, local = sixth_turns  # the first with anything in reach to label
    assert on_site == local != labelled
    assert Submission.objects.get(model="m bare").tags == ["frames without labels"]
