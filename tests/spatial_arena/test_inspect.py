"""Inspect runs our tasks, and its logs score the same here. It is one test, as Inspect is slow to start."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files import File

import scoring
from tasks_app.submissions import intake
from tasks_app.submissions.models import Submission
from tests.support.factories import load_edition, records, run_jobs, write_lines

TURN = "<ACTION>Rotate(left)</ACTION>"


def in_inspect(folder, **runs):
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("inspect_runs.py")],
        input=json.dumps(runs),
        cwd=folder,
        env=os.environ | {"XDG_DATA_HOME": str(folder), "XDG_CACHE_HOME": str(folder)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout).values()


@pytest.mark.slow
def test_inspects_logs_score_the_same_here(arena, tmp_path, user):
    flats = records("procthor", 3)
    for task, id_field in [("cube1", "sample_id"), ("cube2", "code")]:  # SimVerse's share their ids
        renamed = [record | {id_field: f"C00{n}"} for n, record in enumerate(records(task, 2))]
        write_lines(tmp_path / f"data/{task}/test.jsonl", renamed)
    write_lines(tmp_path / "data/procthor/test.jsonl", flats)
    data = scoring.load("data")
    data.update(scoring.load("practice", tasks=["snake"]))
    cubes = [*data["cube1"].values(), *data["cube2"].values()]
    won, given_up, broken = data["procthor"].values()
    actions = won.solution()["actions"]

    puzzles, scenes, out_of_tokens, out_of_time = in_inspect(
        tmp_path,
        puzzles={
            "task_args": {"data": "data", "task": ["cube1", "cube2"]},
            "replies": {level.prompt.user: [json.dumps(level.solution())] * 2 for level in cubes[:3]}
            | {cubes[3].prompt.user: ["No idea."] * 2},
            "epochs": 2,
            "temperature": 0.5,
        },
        scenes={
            "task_args": {"data": "data", "task": "procthor", "history": 1},
            "replies": {
                won.instruction: actions,
                given_up.instruction: ["EndTask(FAIL)"],
                broken.instruction: [TURN],
            },
        },
        tokens={"task_args": {"task": "snake"}, "replies": {"": ["Hm."] * 3}, "limit": 1, "token_limit": 40},
        time={"task_args": {"task": "snake"}, "replies": {"": [None]}, "limit": 1, "time_limit": 1},
    )

    def rows_of(run):
        return list(scoring.read_predictions([run["log"]], data))

    ours = json.loads(arena("score", "data", puzzles["log"], "--json").out)["tasks"]
    assert (puzzles["accuracy"], ours["cube1"]["passed"], ours["cube2"]["passed"]) == (0.75, 2, 1)
    assert puzzles["requests"] == [["system", "user", 2]] * 8
    rows = rows_of(puzzles)
    assert sorted(row.repeat for row in rows) == [1] * 4 + [2] * 4
    assert (rows[0].input_tokens, rows[0].output_tokens) == (15, 2)
    assert [rows[0].settings[name] for name in ("temperature", "served_model")] == [0.5, "mock-2"]

    # Inspect leaves a failed request out of its denominator. We count it 0.
    assert (scenes["accuracy"], scenes["errors"]) == (0.5, [broken.id])
    assert max(scenes["requests"], key=len) == ["system", "user", "assistant", "user", 1]
    rows = {row.id: row for row in rows_of(scenes)}
    assert [turn["action"] for turn in rows[won.id].transcript] == actions
    assert rows[broken.id].state == "error"
    with Path(scenes["log"]).open("rb") as log:
        entry = Submission(version=load_edition("flats", procthor=flats), owner=user, model="Mock")
        entry = intake.submit(entry, [File(log, "run.eval")])
    run_jobs()
    run = entry.runs.get()
    assert (run.protocol.venue.key, run.scores.passed, run.scores.answered) == ("schematic", 1, 2)

    for stopped, limit, turns in [(out_of_tokens, "token", 2), (out_of_time, "time", 0)]:
        [row] = rows_of(stopped)
        assert (stopped["limits"], stopped["errors"]) == ([limit], [])
        assert (row.state, row.played, len(row.transcript)) == ("truncated", True, turns)
        assert row.judge(data["snake"][row.id]).score == stopped["accuracy"]
