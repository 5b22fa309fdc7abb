"""The games from end to end: `arena run`, the step API, uploads and sealed editions."""

import json
from pathlib import Path

import pytest

import scoring
from scoring.datasets.generated import write_task
from scoring.games import TASKS
from scoring.games.entries import read_entry
from tests.spatial_arena.mock_server import completion, in_turn
from tests.support.factories import dataset, load_edition, records

NAMES = [task.name for task in TASKS]


def replies(actions):
    entries = map(read_entry, actions)
    return [completion(json.dumps({"action": one.name, "granularity": one.granularity})) for one in entries]


def hardest(task):
    return scoring.TASKS[task].read(records(task)[-1])


@pytest.mark.parametrize("task", NAMES)
def test_a_model_plays_each_game_and_its_file_is_scored(arena, model, task):
    write_task([level := hardest(task)], Path("games", task))
    model.respond = in_turn(*replies(level.shortest))

    assert arena("run", "games", "--endpoint", model.url, "--model=m").status == 0

    assert json.loads(arena("score", "games", "m.jsonl", "--json").out)["tasks"][task]["passed"] == 1
    [row] = scoring.read_predictions(["m.jsonl"], scoring.load("games"))
    assert (row.played, len(row.transcript)) == (True, len(level.shortest))
    words, *_, picture = model.requests[-1]["messages"][-1]["content"]
    assert words["text"] == f"Step {len(level.shortest)}."
    assert picture["image_url"]["url"] == level.start().play(level.shortest[:-1]).frame().url


def test_a_model_that_never_answers_runs_to_the_cap_with_29_exchanges_in_view(arena, model):
    write_task([hardest("rubik")], Path("games", "rubik"))

    assert arena("run", "games", "--endpoint", model.url, "--model=m").status == 0

    assert [len(request["messages"]) for request in model.requests] == [
        2 + 2 * min(turn, 29) for turn in range(50)
    ]


def test_play_through_the_site_and_a_bare_list_stand_in_different_tables(arena, model, running, upload):
    from tasks_app.submissions.models import Run

    level = hardest("snake")
    version = load_edition("games", snake=[level.record])
    model.respond = in_turn(*replies(level.shortest))

    played = arena("run", "--edition=games", "--endpoint", model.url, "--model=m")
    upload(version, [{"task": "snake", "id": level.id, "answer": level.solution()}], model="A list")

    assert played.status == 0, played.err
    runs = {run.submission.model: run for run in Run.objects.all()}
    assert [run.scores.passed for run in runs.values()] == [1, 1]
    assert runs["m"].protocol.venue.key == "turn-by-turn" != runs["A list"].protocol.venue.key


def test_a_sealed_edition_hides_its_games_until_it_is_exported(arena, client, db):
    from django.core.management import call_command

    from tasks_app.catalog.models import Level

    call_command("generate", "hidden", "--sealed", "--count=2", *(f"--task={task}" for task in NAMES))
    levels = list(Level.objects.all())
    for level in levels:
        api = f"/api/v1/editions/hidden/tasks/{level.problem.task}/levels/{level.slug}/"
        for shown in (client.get(level.get_absolute_url()), client.get(api)):
            assert shown.status_code == 200
            assert json.dumps(level.record[level.problem.task], separators=(",", ":")) not in shown.text
            assert "Shortest solution" not in shown.text

    call_command("close", "hidden", "--to=out")

    lines = [{"id": level.slug, "answer": level.problem.solution()} for level in levels]
    Path("key.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    scores = json.loads(arena("score", "out", "key.jsonl", "--json").out.splitlines()[-1])["tasks"]
    assert {task: score["passed"] for task, score in scores.items()} == dict.fromkeys(NAMES, 2)


def test_a_site_with_the_scenes_gains_the_games_and_keeps_its_boards(db, upload):
    flats = records("procthor", 1)
    before = load_edition("spatialworld", procthor=flats)
    [flat] = dataset(procthor=flats)["procthor"].values()
    entry = upload(before, [{"id": flat.id, "answer": flat.solution()}])

    after = load_edition("spatialworld", procthor=flats, maze=records("maze"))

    assert [each.task_name for each in after.tasks] == ["procthor", "maze"]
    assert after.tasks[0].runs.get().submission == entry
