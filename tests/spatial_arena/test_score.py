import json
import re
from pathlib import Path

import pytest

import scoring
from scoring.spatialworld.logs.accounts import LAST_STEP
from tests.reference import reference_path
from tests.support.factories import answers, dataset, records, write_lines


def test_the_table_marks_a_partial_run_and_counts_mishaps(arena, lamps):
    cut = {"id": lamps[5].id, "reply": "First I", "state": "truncated"}
    write_lines(Path("p.jsonl"), [*answers("lamp", right=4, wrong=1), cut])

    assert arena("score", "data", "p.jsonl").out.splitlines() == [
        "Task    Passed  Pass rate    95% interval  Mean score  Answered  Unreadable  Cut off  Evidence",
        "-" * 94,
        "lamp *    4/10      40.0%  16.8% to 68.7%       0.400         6           1        1  replayed",
        "",
        "* lamp is partial: 4 unanswered, counted as failed. On the 6 tried: 66.7% (30.0% to 90.3%).",
    ]


def test_a_run_of_nine_levels_in_ten_is_not_partial(arena, lamps):
    assert "*" not in arena("score", "data", write_lines(Path("p.jsonl"), answers("lamp", right=9))).out


def test_json_stays_pure_beside_warnings(arena, lamps):
    write_lines(Path("p.jsonl"), [*answers("lamp", right=1), *answers("lamp", right=0, wrong=1)])

    result = arena("score", "data", "--json", "p.jsonl")

    printed = json.loads(result.out)
    assert printed["tasks"] == {"lamp": {"passed": 0.5, "total": 10, "answered": 1, "mean_score": 0.05}}
    assert [each["status"] for each in printed["results"]] == ["passed", "invalid_output"]
    assert re.search("Warning: .*repeats.*--source-model", result.err)


def test_flags_settle_an_ambiguous_table(arena, lamps):
    Path("t.csv").write_text("puzzle,text,model\nlamp-p001,no,a\nlamp-p002,no,b\n")
    columns = ["--id-column=puzzle", "--reply-column=text"]

    assert "--reply-column" in arena("score", "data", "t.csv").err
    assert "--source-model" in arena("score", "data", "t.csv", *columns).err
    printed = json.loads(arena("score", "data", "t.csv", *columns, "--source-model=b", "--json").out)
    assert [each["id"] for each in printed["results"]] == ["lamp-p002"]


def test_a_false_failure_is_told_with_the_replayed_figure(arena, monkeypatch):
    data = dataset(procthor=records("procthor", 1))
    monkeypatch.setattr(scoring, "load", lambda *arguments: data)
    [level] = data["procthor"].values()
    steps = [{"action_string": action} for action in level.solution()["actions"]]
    log = {"success": False, "fail_reason": "Reached maximum step limit", "trajectory": steps}
    write_lines(Path("run", level.id, "episode.json"), [log])

    said = arena("score", "flats", "run").err

    assert f"Possible false failure in 1 episode: {LAST_STEP}" in said
    assert "1 of 1 pass" in said
    assert f"differs from ours on 1 answer:\n  procthor {level.id} passes here" in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere", "p.jsonl"], "no such file or folder"),
        (["data", "absent.jsonl"], "absent.jsonl"),
        (["data", "p.jsonl", "--scenes=data"], "scenes"),
        (["data", "p.jsonl", "--task=chess"], "no task 'chess'"),
        (["data", "p.jsonl", "--reach=-1"], "not a number of 0 or more"),
        (["data", "data"], "answer key"),
    ],
)
def test_bad_input(arena, lamps, arguments, cause):
    write_lines(Path("p.jsonl"), answers("lamp", right=1))

    result = arena("score", *arguments, "--json")

    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_the_command_line_says_how_to_add_a_missing_scene(arena):
    write_lines(Path("p.jsonl"), [{"task": "procthor", "id": "procthor306", "answer": {"actions": ["Done"]}}])
    data = reference_path("data/spatialworld")
    assert "is not loaded. Add it with" in arena("score", data, "p.jsonl").err
